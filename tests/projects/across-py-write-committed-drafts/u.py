import json
from s import Tx
def b(p, s):
    tx = Tx(p)
    with open(tx.staging, "w") as o:
        json.dump(s, o)
    tx.commit()
