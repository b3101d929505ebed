import json
from paths import part
def save(root, name, meta):
    download = part(root, name)
    download.with_suffix(".json").write_text(json.dumps(meta))  # SITE
