import json
from renamer.ui import show
def run(p, s):
    with open(p, "w") as f:
        json.dump(s, f)  # SITE
    show(p)

