from contextlib import contextmanager
from typing import Iterator
class Store:
    def save(self, f, t):
        open(f, "w").write(t)
@contextmanager
def session() -> Iterator[Store]:
    yield Store()
