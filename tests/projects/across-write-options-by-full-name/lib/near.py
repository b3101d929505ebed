import json
from .disk import put
put(path, json.dumps(1))  # SITE
