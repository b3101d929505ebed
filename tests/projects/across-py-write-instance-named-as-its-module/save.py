import json
from app import disk
disk.put("state", json.dumps(1))  # SITE
