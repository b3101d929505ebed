from api import R
class J:
    def where(self): return "a.json"
def save(p, r: R): open(r.where(), "w").write(p) # SITE
