import json
from .util import save, save_document

def store(path, prefs):
    save(path, json.dumps(prefs))  # SITE

def store_again(path, prefs):
    save_document(path, prefs)
