import json
from store import session
with session() as x:
    x.save(p, json.dumps(s))  # SITE
