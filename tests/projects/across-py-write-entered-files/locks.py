import os


class Locked:
    def __init__(self, path, mode="w"):
        self.path = path
        self.mode = mode

    def __enter__(self):
        self.file = open(self.path, self.mode)
        return self.file


class Staged:
    def __init__(self, path):
        self.path = path
        self.draft = path + ".next"

    def __enter__(self):
        return open(self.draft, "w")

    def __exit__(self, *error):
        os.replace(self.draft, self.path)
