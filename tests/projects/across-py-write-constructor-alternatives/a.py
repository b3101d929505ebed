import json, tempfile
from far import *
from far import Out, Out2, Out3, Dest, Dest2, Job
def a(p, s):
    o = Out(p, "a", fresh=True)
    with open(o.path, o.mode) as f: json.dump(s, f) # SITE
def b(p, s):
    o = Out2(p, "a", False)
    with open(o.path, o.mode) as f: json.dump(s, f) # SITE
def c(p, s):
    o = Out3(p, "a", True)
    with open(o.path, o.mode) as f: json.dump(s, f) # SITE
def d(p, s):
    o = Dest(tempfile.mktemp(), p)
    with open(o.path, "w") as f: json.dump(s, f) # SITE
def e(p, s):
    o = Dest2(tempfile.mktemp(), keep=True)
    with open(o.path, "w") as f: json.dump(s, f) # SITE
def g(p, s):
    o = Job(tempfile.mktemp()); o.promote()
    with open(o.path, "w") as f: json.dump(s, f) # SITE
