import json
from a import put
def b(path, s):
    put(path, json.dumps(s))  # SITE

