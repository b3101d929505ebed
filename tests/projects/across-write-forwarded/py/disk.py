import json
def my_open(*args, **kwargs):
    return open(*args, **kwargs)
def open_utf8(path, *args, **kwargs):
    return open(path, *args, encoding="utf-8", **kwargs)
def dump(*args, **kwargs):
    json.dump(*args, **kwargs)
def dump2(obj, *args, **kwargs):
    json.dump(obj, *args, indent=2, **kwargs)
def dumps(*args, **kwargs):
    return json.dumps(*args, **kwargs)
def put(path, text):
    with open(path, "w") as f:
        f.write(text)
def logged(*args, **kwargs):
    print("x")
    return put(*args, **kwargs)
def paths(d):
    return d + "/a.json", d + "/b.txt"
