import json
import os

from safe import replacing


def save(path, data):
    with replacing(path, os.getpid()) as out:
        json.dump(data, out)


def here(path, data):
    with open(path + ".1", "w") as out:
        json.dump(data, out)
    getattr(os, "replace")(path + ".1", path)
    with open(path + ".2", "w") as out:
        getattr(json, "dump")(data, out)  # SITE
