import modes
def put(path, text, mode):
    with open(path, mode) as out:
        out.write(text)
def add(path, text):
    with open(path, modes.APPEND) as out:
        out.write(text)
