import json
import os
from disk import put
from layout import draft_of, finished, unfinished


def folder(root, data):
    put(os.path.join(unfinished(root), "a.json"), json.dumps(data))
    os.rename(unfinished(root), finished(root))


def file(path, data):
    put(draft_of(path), json.dumps(data))
    os.replace(draft_of(path), path)


def spelled_out(path, data):
    put(path + ".next", json.dumps(data))
    os.replace(draft_of(path), path)


def opened(root, data):
    with open(os.path.join(unfinished(root), "a.json"), "w") as out:
        json.dump(data, out)
    os.rename(unfinished(root), finished(root))


def other_folder(root, data):
    put(os.path.join(finished(root), "a.json"), json.dumps(data))  # SITE
    os.rename(unfinished(root), "old")
