import json
from disk import Folder, Store, draft

Store.make().keep(path, json.dumps(a))  # SITE


def save(store: Store | None):
    store.keep(path, json.dumps(a))  # SITE
    with draft(path) as name:
        json.dump(a, open(name, "w"))


def export(temp_dir: Folder, state_dir: Folder):
    json.dump(a, open(temp_dir.path("a.json"), "w"))
    json.dump(a, open(state_dir.path("a.json"), "w"))  # SITE
