import json
from u import publish
def save(p, d):
    q = p + ".new"
    with open(q, "w") as f:
        json.dump(d, f)
    publish(q, p)
def save_in_place(p, d):
    with open(p, "w") as f:
        json.dump(d, f)  # SITE
    publish(p, p + ".bak")
