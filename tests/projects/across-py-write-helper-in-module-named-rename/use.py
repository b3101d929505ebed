import json
from renamer import put
def run(p, s):
    put(p, json.dumps(s))  # SITE

