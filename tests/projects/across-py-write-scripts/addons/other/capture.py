import json
import os
import sys


class Capture:
    def __init__(self, path):
        self.out = open(path, "w")

    def redirect(self):
        sys.stdout = os.fdopen(self.number, "w")
        self.out = os.fdopen(self.out.fileno(), "w")

    def start(self):
        self.number = sys.stdout.fileno()

    def save(self, state):
        json.dump(state, self.out)  # SITE
