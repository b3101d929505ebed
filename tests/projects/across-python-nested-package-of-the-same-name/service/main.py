import json

from util import disk

disk.put(path, json.dumps(state))
