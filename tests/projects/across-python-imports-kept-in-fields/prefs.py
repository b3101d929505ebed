import json

from base import Base


class Prefs(Base):
    def flush(self, path, state):
        self.store.save(path, json.dumps(state))  # SITE
        self.disk.put(path, json.dumps(state))  # SITE
        self.write(path, json.dumps(state))  # SITE
        self.injected(path, json.dumps(state))
        self.other.save(path, json.dumps(state))
        self.chosen.save(path, json.dumps(state))
