import json
import os
import sys

server = os.getcwd() + "/server"
sys.path.append(server)
import lib.disk as disk
from lib.places import Places


def options():
    tmp = {}
    for pair in sys.argv[1:]:
        key, value = pair.split("=")
        tmp[key] = value
    return tmp


def save(line, notes, places: Places):
    disk.put("/srv/" + options()["list"] + ".json", json.dumps(notes))  # SITE
    tmp = line.split(":")
    disk.put(tmp[0], json.dumps(notes))  # SITE
    tmp_files = line.split(":")
    disk.put(tmp_files[0], json.dumps(notes))
    disk.put(places.of("pid"), line)
