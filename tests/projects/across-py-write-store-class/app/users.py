import json
from app.store import Store

class Users:
    def __init__(self, path):
        self.store = Store(path)
        self.rows = []

    def save(self):
        self.store.put(json.dumps(self.rows))  # SITE

    def save_safely(self):
        self.store.commit(json.dumps(self.rows))
