import json
from disk import put
class A:
    _put = staticmethod(put)
    def save(self, p, s):
        self._put(p, json.dumps(s))  # SITE
