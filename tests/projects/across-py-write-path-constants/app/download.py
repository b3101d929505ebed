import app.paths as paths
from .paths import record_path

def keep(key, body):
    paths.STATE.write_text(body)  # SITE
    paths.NOTES.write_text(body)
    record_path(key).write_bytes(body.encode())  # SITE

def stash(body):
    with open(paths.SCRATCH, "w") as f:
        f.write(body)
