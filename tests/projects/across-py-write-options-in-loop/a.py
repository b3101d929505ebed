import json
def f(s):
    o = {"mode": "w"}
    while s:
        o = o | {"x": 1}
    with open("x", **o) as h:
        json.dump(s, h) # SITE
