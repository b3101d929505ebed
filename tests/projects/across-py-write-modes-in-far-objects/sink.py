import json
from dataclasses import dataclass


@dataclass
class Sink:
    path: str
    mode: str = "a"

    def save(self, state):
        with open(self.path, self.mode) as out:
            json.dump(state, out)


class Plain:
    def __init__(self, path, mode="a"):
        self.path = path
        self.mode = mode

    def save(self, state):
        with open(self.path, self.mode) as out:
            json.dump(state, out)


def put(sink: Sink, state):
    json.dump(state, open(sink.path, sink.mode))


def put_plain(path, state, mode="a"):
    json.dump(state, open(path, mode))
