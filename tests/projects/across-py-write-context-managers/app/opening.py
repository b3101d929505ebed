import os
from contextlib import contextmanager

@contextmanager
def overwriting(path):
    with open(path, "w") as f:
        yield f

@contextmanager
def replacing(path):
    staged = f"{path}.next"
    with open(staged, "w") as f:
        yield f
    os.replace(staged, path)
