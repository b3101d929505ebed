import json
import sys
from pathlib import Path

from base import Command, text_of


class Show(Command):
    def run(self, path, data):
        with open(path, "w") as out:
            self.dump_json(data, out)  # SITE
        self.dump_json(data, sys.stdout)
        self.to_json(path, json.dumps(data))  # SITE
        self.to_json(path, "done")
        Path(path).write_text(text_of(data))  # SITE
