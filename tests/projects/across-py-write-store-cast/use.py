import json, typing, contextlib
from store import Store
def run(s, x):
    typing.cast(Store, x).put(json.dumps(s))  # SITE

