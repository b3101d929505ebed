import json
from .base import Repository, publish

class Books(Repository):
    def save(self, path, books):
        self.write(path, json.dumps(books))  # SITE

    def release(self, draft, path, books):
        self.write(draft, json.dumps(books))
        publish(draft, path)
