import json
from sink import Sink, Job, D, E
def a(s, real):
    k = Sink("x.tmp")
    k.point(real)
    with open(k.path, "w") as f:
        json.dump(s, f) # SITE
def b(s, real, c):
    k = D("x.json", "a") if c else D("y.json")
    with open(k.path, k.mode) as f:
        json.dump(s, f) # SITE
def c(s, real, c):
    k = D("/tmp/x") if c else real
    with open(k.path, "w") as f:
        json.dump(s, f) # SITE
def d(s):
    k = E("/tmp/x")
    with open(k.path, "w") as f:
        json.dump(s, f) # SITE
def e(s, k=None):
    k = k or D("x.json", "a")
    with open(k.path, k.mode) as f:
        json.dump(s, f) # SITE
def g(s, m):
    k = D("x.json", m)
    with open(k.path, k.mode) as f:
        json.dump(s, f) # SITE
