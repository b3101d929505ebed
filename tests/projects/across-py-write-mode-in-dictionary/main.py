import json
from conf import DEFAULTS
def save(p, s):
    with open(p, **{**DEFAULTS, "mode": "w"}) as f:
        json.dump(s, f)  # SITE
def save2(p, s):
    with open(p, **dict(DEFAULTS, mode="w")) as f:
        json.dump(s, f)  # SITE
def save3(p, s):
    opts = DEFAULTS.copy()
    opts["mode"] = "w"
    with open(p, **opts) as f:
        json.dump(s, f)  # SITE
def save4(p, s):
    with open(p, **(DEFAULTS | {"mode": "w"})) as f:
        json.dump(s, f)  # SITE
