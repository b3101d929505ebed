import json
from dataclasses import dataclass


@dataclass
class Sink:
    path: str

    def put(self, text):
        with open(self.path, "w") as out:
            out.write(text)

    def save(self, state):
        self.put(json.dumps(state))  # SITE

def put(sink, text):
    open(sink.path, "w").write(text)
