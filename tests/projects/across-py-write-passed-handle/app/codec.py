import json

def emit(value, out):
    json.dump(value, out, sort_keys=True)
