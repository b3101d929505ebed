import os


class Places:
    def __init__(self, root):
        self.root = root
        self.names = {"pid": "daemon.pid", "state": "state.json"}

    def under(self, base, key):
        return os.path.join(base, self.names[key])

    def of(self, key):
        return self.under(self.root, key)
