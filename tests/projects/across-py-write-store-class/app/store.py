from pathlib import Path

class Store:
    def __init__(self, path):
        self.path = Path(path)

    def put(self, text):
        self.path.write_text(text)

    def commit(self, text):
        staged = self.path.with_suffix(".next")
        staged.write_text(text)
        staged.replace(self.path)
