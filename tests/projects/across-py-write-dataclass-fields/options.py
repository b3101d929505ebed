from dataclasses import dataclass


@dataclass
class Far:
    path: str
    mode: str = "a"
