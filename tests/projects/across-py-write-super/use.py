import json
from disk import Sub
def a(p, s): Sub().put(p, json.dumps(s))  # SITE
