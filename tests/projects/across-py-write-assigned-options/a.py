import json
OPTS = {"encoding": "utf8"}
def c(p, s, cfg):
    with open(p, **cfg.opts) as f:
        json.dump(s, f)  # SITE
def d(p, s):
    o = dict(mode="a")
    with open(p, **o) as f:
        json.dump(s, f)
def e(p, s):
    o = {}
    o["mode"] = "a"
    with open(p, **o) as f:
        json.dump(s, f)
def h(p, s):
    with open(p, **OPTS) as f:
        s = json.load(f)
def i(p, s):
    with open(p, **append_options()) as f:
        json.dump(s, f)
def append_options():
    return {"mode": "a"}
