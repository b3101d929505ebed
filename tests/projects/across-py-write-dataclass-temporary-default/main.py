import json
from pathlib import Path
from conf import Config
def save(s):
    cfg = Config(out_dir=Path("/var/lib/app"))
    (cfg.out_dir / "state.json").write_text(json.dumps(s))  # SITE
