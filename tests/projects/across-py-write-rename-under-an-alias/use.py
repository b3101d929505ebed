import json
from fsx import rename_durably as publish
def a(p, s):
    d = p + ".next"
    with open(d, "w") as f:
        json.dump(s, f)
    publish(d, p)
