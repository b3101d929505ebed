import enum
import functools
import json
import os

dumps = functools.partial(json.dumps, indent=2)
DAY = "days/%s.json"
STATE = os.environ.get("STATE", "state.json")
_shared = None


class File(enum.Enum):
    PREFS = "prefs.json"
    NOTES = "notes.md"


class Book:
    _only = None

    @classmethod
    def only(cls):
        if cls._only is None:
            cls._only = cls()
        return cls._only

    def opened(self):
        return self

    def append(self, text):
        with open("book", "w") as out:
            out.write(text)


def shared():
    global _shared
    _shared = _shared or Book()
    return _shared


def pick(kind):
    if kind:
        book = Book()
        return book
    raise ValueError(kind)


def given(book):
    return book


def plan(day):
    return "day", json.dumps(day)


def writer(path):
    def write(text):
        path.write_text(text)

    return write


def put(path, text, append=False):
    with open(path, "a" if append else "w") as out:
        out.write(text)


def rewrite(path, text, append=False):
    if append:
        text = path.read_text() + text
    path.write_text(text)


IN_HOME = "/srv/%s"


class Safe:
    def __init__(self, book):
        self.book = book

    def append(self, text):
        print(text)


def decorated():
    book = Book()
    book = Safe(book)
    return book


class Timed(Book):
    def start(self, clock):
        self.append = clock.timed(self.append)
