import json
from disk import put, Mode
def save(p, s):
    put(p, json.dumps(s), Mode.WRITE)  # SITE
