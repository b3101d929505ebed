import json
from disk import put
def run(p, s):
    put(p, json.dumps(s), how="w+")  # SITE

