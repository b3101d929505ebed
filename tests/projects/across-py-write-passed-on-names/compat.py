import json
import tempfile
from json import dump as put_json
from os.path import join as under
from pathlib import Path

store_json = json.dump
scratch = tempfile.mkdtemp
