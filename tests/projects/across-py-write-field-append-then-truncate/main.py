import json
from disk import LockedFile
def save(p, s):
    LockedFile(p).write(json.dumps(s))  # SITE
