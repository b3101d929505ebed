import disk
from disk import store


class Base:
    def __init__(self, write=None, other=None):
        self.store = store
        self.disk = disk
        self.write = disk.put
        self.injected = write or disk.put
        if other is None:
            other = store
        self.other = other

    def choose(self, stores):
        for store in stores:
            self.chosen = store
