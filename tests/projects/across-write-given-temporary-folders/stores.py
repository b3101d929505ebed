import os
import tempfile


class Store:
    def __init__(self, root):
        self.root = root

    def put(self, name, text):
        open(os.path.join(self.root, name), "w").write(text)


def temporary_store():
    return Store(tempfile.mkdtemp())


def home_store():
    return Store(os.path.expanduser("~"))
