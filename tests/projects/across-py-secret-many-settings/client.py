import os
class Client:
    def __init__(self):
        self.token = os.getenv("T")
        self.name = "x"
    def headers(self):
        return {"a": self.token}
    def __repr__(self):
        return f"Client({self.token})"
    def op0(self):
        return 0
    def op1(self):
        return 1
    def op2(self):
        return 2
    def op3(self):
        return 3
    def op4(self):
        return 4
