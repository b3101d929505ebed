import os
class Tx:
    def __init__(self, f):
        self.f = f
        self.staging = f + ".new"
    def commit(self):
        os.replace(self.staging, self.f)
