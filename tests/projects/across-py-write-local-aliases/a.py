import json
def _put(path, text):
    open(path, "w").write(text)
put = _put
class A:
    def __init__(self):
        self.emit = _put
    def go(self, path, s):
        self.emit(path, json.dumps(s))  # SITE
def a(path, s):
    put(path, json.dumps(s))  # SITE
