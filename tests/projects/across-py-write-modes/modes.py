from enum import Enum
APPEND = "a"
FRESH = "w"
class Mode(Enum):
    LOG = "a"
    STATE = "w"
if WINDOWS:
    BY_SYSTEM = "w"
else:
    BY_SYSTEM = "a"
SETTING = getenv("MODE") or "a"
class Options:
    mode = "a"
    def __init__(self, how="a"):
        self.how = how
OPTIONS = Options("w")
