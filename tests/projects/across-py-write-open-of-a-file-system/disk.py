import json
def put(fs, path, s, mode):
    with fs.open(path, mode=mode) as f:
        json.dump(s, f)
