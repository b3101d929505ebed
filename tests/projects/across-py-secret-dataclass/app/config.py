import os
from dataclasses import dataclass

@dataclass
class Config:
    region: str
    api_key: str

    @classmethod
    def from_env(cls):
        return cls(region="eu", api_key=os.environ["API_KEY"])
