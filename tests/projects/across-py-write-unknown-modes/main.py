import json

from disk import APPEND, put


def run(path, state, settings, **options):
    put(path, json.dumps(state), settings.mode)  # SITE
    put(path, json.dumps(state), **options)
    put(path, json.dumps(state), "ab")
    json.dump(state, open(path, **APPEND))
    json.dump(state, open(path, **dict(mode="a")))
