import json
from disk import put, Options
def save(p, s):
    put(p, json.dumps(s), Options(mode="w"))  # SITE
