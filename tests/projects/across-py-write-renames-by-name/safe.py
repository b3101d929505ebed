import os
from contextlib import contextmanager

swap = getattr(os, "replace", os.rename)


@contextmanager
def replacing(path, mark):
    with open(path + mark, "w") as out:
        yield out
    swap(out.name, path)
