import json
from disk import put2, logged, named, explicit
def a(p, s): put2(p, json.dumps(s), atomic=True)
def b(p, s): logged(p, json.dumps(s), atomic=True)
def c(p, s): named(p, json.dumps(s), atomic=True)
def d(p, s): explicit(p, json.dumps(s), atomic=True)
def e(p, s): logged(p, json.dumps(s))  # SITE
def f(p, s): explicit(p, json.dumps(s), False)  # SITE
