import json
from disk import my_open, open_utf8, dump, dump2, dumps, logged, paths
def a(p, s):
    with my_open(p, "w") as f:
        json.dump(s, f)  # SITE
def a2(p, s):
    with my_open(p, "a") as f:
        json.dump(s, f)
def a3(p, s):
    with my_open(p, mode="a") as f:
        json.dump(s, f)
def b(p, s):
    with open_utf8(p, "w") as f:
        json.dump(s, f)  # SITE
def b2(p, s):
    with open_utf8(p, mode="w") as f:
        json.dump(s, f)  # SITE
def b3(p, s):
    with open_utf8(p, "a") as f:
        json.dump(s, f)
def b4(p, s):
    with open_utf8(p, mode="a") as f:
        json.dump(s, f)
def c(p, s):
    with open(p, "w") as f:
        dump(s, f)  # SITE
def c2(p, s):
    with open(p, "w") as f:
        dump2(s, fp=f)  # SITE
def d(p, s):
    p.write_text(dumps(s))  # SITE
def e(p, s):
    logged(p, json.dumps(s))  # SITE
def e2(p, s):
    logged(path=p, text=json.dumps(s))  # SITE
def g(d, t):
    j, other = paths(d)
    open(j, "w").write(t)  # SITE
    open(other, "w").write(t)
