import json

def _put(path, text):
    with open(path, mode="w") as f:
        f.write(text)

def save_retrying(path, text, attempts=3):
    for _ in range(attempts):
        try:
            return _put(path, text)
        except OSError:
            continue
    raise RuntimeError("cannot save")

def save_document(path, value):
    _put(path, json.dumps(value))  # SITE
