import json
def emit(out, s):
    out.append(json.dumps(s))
