import logging, pathlib, sys
LOCK = pathlib.Path("lock")
log = logging.getLogger("kit")
def terminal():
    return sys.stdout
