import json
from disk import put
def save(p, s):
    put(p, json.dumps(s))  # SITE
