import json, typing, contextlib
from store import Store
def run(s, stores: list[Store]):
    for i, x in enumerate(stores):
        x.put(json.dumps(s))  # SITE

