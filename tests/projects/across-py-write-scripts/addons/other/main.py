import json

import lib.disk as disk


def save(name, notes):
    disk.put(name, json.dumps(notes))
