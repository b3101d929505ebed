from dataclasses import dataclass
from pathlib import Path
@dataclass
class Config:
    out_dir: Path = Path("/tmp/app")
