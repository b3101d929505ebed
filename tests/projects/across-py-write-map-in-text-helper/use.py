import json
from txt import lines
def run(p, rows):
    p.write_text(lines([json.dumps(r) for r in rows]))  # SITE

