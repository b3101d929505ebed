import json
from .opening import overwriting, replacing

def flush(path, entries):
    with overwriting(path) as f:
        json.dump(entries, f)  # SITE

def commit(path, entries):
    with replacing(path) as f:
        json.dump(entries, f)
