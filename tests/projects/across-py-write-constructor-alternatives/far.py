from dataclasses import dataclass
class Out:
    def __init__(self, path, mode, fresh=False):
        if fresh:
            mode = "w"
        self.path = path
        self.mode = mode
class Out2:
    def __init__(self, path, mode, resume):
        self.path = path
        self.mode = mode if resume else "w"
@dataclass
class Out3:
    path: str
    mode: str
    fresh: bool = False
    def __post_init__(self):
        if self.fresh:
            self.mode = "w"
class Dest:
    def __init__(self, draft, final=None):
        self.path = final or draft
class Dest2:
    def __init__(self, scratch, keep=False):
        self.path = "state.json" if keep else scratch
@dataclass
class Job:
    path: str
    def promote(self): self.path = "state.json"
