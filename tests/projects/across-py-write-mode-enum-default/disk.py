from enum import Enum
class Mode(Enum):
    APPEND = "a"
    WRITE = "w"
def put(path, text, mode=Mode.APPEND):
    with open(path, mode.value) as f:
        f.write(text)
