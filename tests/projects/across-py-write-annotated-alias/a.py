import json
from typing import Annotated
from fastapi import Depends
from disk import Disk
DiskDep = Annotated[Disk, Depends(Disk)]
def save(p, s, d: DiskDep):
    d.put(p, json.dumps(s))  # SITE
