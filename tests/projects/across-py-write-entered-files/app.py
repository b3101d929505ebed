import json
import os

import disk
from locks import Locked, Staged


def save(path, state):
    with Locked(path) as out:
        json.dump(state, out)  # SITE
    with Locked(path, "a") as log:
        json.dump(state, log)
    with Staged(path) as draft:
        json.dump(state, draft)
    with os.fdopen(disk.open(path, os.O_WRONLY | os.O_TRUNC), "w") as out:
        json.dump(state, out)  # SITE
    with os.fdopen(disk.open(path, os.O_WRONLY | os.O_APPEND), "w") as log:
        json.dump(state, log)
