import json

from util import disk


def save(path, state):
    disk.put(path, json.dumps(state))  # SITE
