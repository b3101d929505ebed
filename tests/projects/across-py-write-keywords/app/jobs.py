import json
from app import files

def save(path, journal, marker, job):
    files.write_text(text=json.dumps(job), path=path)  # SITE
    files.append_line(journal, json.dumps(job))
    files.write_text(marker, "done", label=json.dumps(job))
