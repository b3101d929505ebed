from enum import Enum
APPEND = "a"
FRESH = "w"
class Mode(Enum):
    LOG = "a"
    STATE = "w"
