import os
class Base:
    def __init__(self):
        self.token = os.getenv("TOKEN")
        self.name = "base"
    def headers(self):
        return {"key": self.token}
