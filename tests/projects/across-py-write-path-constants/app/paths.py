import os
import tempfile
from pathlib import Path

DATA = Path.home() / ".tracker"
STATE = DATA / "state.json"
NOTES = DATA / "notes.txt"
SCRATCH = os.path.join(tempfile.gettempdir(), "tracker.json")

def record_path(key):
    return DATA / f"{key}.json"
