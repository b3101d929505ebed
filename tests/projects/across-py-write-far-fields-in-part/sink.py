from dataclasses import dataclass
class Sink:
    def __init__(self, path, mode="w"):
        self.path = path
        self.mode = mode
    def point(self, path):
        self.path = path
class Job:
    def __init__(self, path):
        if path.endswith("/"):
            path = path + "state.json"
        self.path = path
@dataclass
class D:
    path: str
    mode: str = "w"
@dataclass
class E:
    path: str
    def __post_init__(self):
        self.path = "/var/lib/" + "state.json"
