import dataclasses
import json
from collections import namedtuple
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from pydantic import BaseModel

from options import Far


@dataclass
class Options:
    kind: ClassVar[str] = "plain"
    path: str = ""
    mode: str = "a"

    def save(self, state):
        with open(self.path, self.mode) as out:
            json.dump(state, out)


@dataclass
class Wider(Options):
    indent: int = 0


@dataclass
class Fresh:
    path: str
    mode: str = "w"


class Model(BaseModel):
    mode: str = "a"


class Row(NamedTuple):
    path: str
    mode: str = "a"


class Own:
    mode: str = "a"

    def __init__(self, name, other):
        self.name = name


def by_keyword(path, state):
    options = Options(mode="w")
    json.dump(state, open(path, options.mode))  # SITE


def by_position(path, state):
    json.dump(state, open(path, Options(path, "w").mode))  # SITE


def by_default(path, state):
    json.dump(state, open(path, Options(path).mode))


def told_to_append(path, state):
    json.dump(state, open(path, Fresh(path, "a").mode))


def on_one_path(path, state, is_new):
    options = Options(mode="w") if is_new else Options()
    json.dump(state, open(path, options.mode))  # SITE


def inherited(path, state):
    json.dump(state, open(path, Wider(path, "w", 2).mode))  # SITE


def inherited_default(path, state):
    json.dump(state, open(path, Wider(path).mode))


def model(path, state):
    json.dump(state, open(path, Model(mode="w").mode))  # SITE


def row(path, state):
    json.dump(state, open(path, Row(path, "w").mode))  # SITE


def own_constructor(path, state):
    json.dump(state, open(path, Own(path, "w").mode))


def replaced(path, state):
    json.dump(state, open(path, replace(Options(), mode="w").mode))  # SITE


def spread(path, state, settings):
    json.dump(state, open(path, Options(**{"mode": "w"}).mode))  # SITE


def method(path, state):
    Options(path, mode="w").save(state)  # SITE
    Options(path).save(state)


def put(options: Options, state):
    json.dump(state, open(options.path, options.mode))


def passed(path, state):
    put(Options(path, "w"), state)  # SITE
    put(Options(path), state)


def far(path, state):
    json.dump(state, open(path, Far(path, "w").mode))  # SITE


def named(text):
    open(Fresh("state.json").path, "w").write(text)  # SITE


def draft(path, state):
    json.dump(state, open(Fresh(path + ".tmp").path, "w"))
