import os, json
class Tx:
    def __init__(self, f):
        self.f = f
        self.staging = f + ".new"
    def commit(self):
        os.replace(self.staging, self.f)
def b(p, s):
    tx = Tx(p)
    with open(tx.staging, "w") as o:
        json.dump(s, o)
    tx.commit()
