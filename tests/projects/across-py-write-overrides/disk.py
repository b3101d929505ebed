import os
from local import Local
class Disk(Local):
    def _put(self, text):
        with open(self.path, "w") as out:
            out.write(text)
    def _put_at(self, path, text):
        path.write_text(text)
    def _open(self):
        return open(self.path, "w")
    def _swap(self, text):
        with open(self.path + ".new", "w") as out:
            out.write(text)
        os.replace(self.path + ".new", self.path)
