class Store:
    def __init__(self, f="state"):
        self.f = f
    def put(self, t):
        with open(self.f, "w") as f:
            f.write(t)
    def __enter__(self):
        return self
