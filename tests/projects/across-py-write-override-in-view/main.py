import json
from base import Base
from disk import put
class Json(Base):
    def render(self):
        return json.dumps(self.d)
def save(p, r: Base):
    put(p, r.render())  # SITE
def save2(p, r: Base):
    with open(p, "w") as f:
        f.write(r.render())  # SITE
def save3(p):
    put(p, Json().render())  # SITE
class Holder:
    def __init__(self, r: Base):
        self.r = r
    def save(self, p):
        put(p, self.r.render())  # SITE
