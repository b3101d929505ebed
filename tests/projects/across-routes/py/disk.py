import contextlib, os


class Store:
    def keep(self, path, text):
        open(path, "w").write(text)

    @classmethod
    def make(cls):
        return cls()


@contextlib.contextmanager
def draft(path):
    name = path + ".n"
    yield name
    os.replace(name, path)


class Folder:
    def path(self, name):
        return os.path.join(self.root, name)
