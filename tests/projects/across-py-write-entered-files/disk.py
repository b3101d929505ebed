import os


def open(path, flags):
    return os.open(path, flags, 0o600)
