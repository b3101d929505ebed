import json
from disk import save_rename_log
def run(p, s):
    save_rename_log(p, json.dumps(s))  # SITE

