import json
import disk, modes
from modes import APPEND, FRESH, Mode
def keep(path, state):
    json.dump(state, open(path, APPEND))
    json.dump(state, open(path, FRESH))  # SITE
    json.dump(state, path.open(FRESH))  # SITE
    json.dump(state, open(path, Mode.LOG.value))
    json.dump(state, open(path, Mode.STATE.value))  # SITE
    disk.put(path, json.dumps(state), APPEND)
    disk.put(path, json.dumps(state), FRESH)  # SITE
    disk.add(path, json.dumps(state))
def guess(path, state):
    json.dump(state, open(path, modes.BY_SYSTEM))  # SITE
    json.dump(state, open(path, modes.SETTING))  # SITE
    json.dump(state, open(path, modes.OPTIONS.how))  # SITE
    json.dump(state, open(path, modes.OPTIONS.mode))  # SITE
    json.dump(state, open(path, modes.Options("w").how))  # SITE
