import json
from dataclasses import asdict, dataclass

@dataclass
class Invoice:
    number: int

    def serialize(self) -> str:
        return json.dumps(asdict(self), indent=2)

    def summary(self) -> str:
        return f"Invoice {self.number}"
