import json, native
def put(path, text):
    native.store(path, text)
def swap(path, state):
    open(path, "w").write(json.dumps(state))
def save(path, state):
    open(path, "w").write(json.dumps(state))  # SITE
