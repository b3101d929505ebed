import json
from lib import put
put(path, json.dumps(1))  # SITE
