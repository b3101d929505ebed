import json
from base import Memory, Store
def keep(store: Store, state):
    Memory().save_text(json.dumps(state))
    store._put(json.dumps(state))
