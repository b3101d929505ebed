class Options:
    def __init__(self, mode="a"):
        self.mode = mode
def put(path, text, opts: Options):
    with open(path, opts.mode) as f:
        f.write(text)
