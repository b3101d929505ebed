import json
from disk import Store, draft

Store.make().keep(path, json.dumps(a))  # SITE


def save(store: Store | None):
    store.keep(path, json.dumps(a))  # SITE
    with draft(path) as name:
        json.dump(a, open(name, "w"))
