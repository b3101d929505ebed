import os
class Config:
    def __init__(self):
        self.db = {"password": os.getenv("P"), "host": "h"}
        self.token = os.getenv("T")
        self.keys = [os.getenv("K")]
