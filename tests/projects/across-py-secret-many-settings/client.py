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
    def op5(self):
        return 5
    def op6(self):
        return 6
    def op7(self):
        return 7
    def op8(self):
        return 8
    def op9(self):
        return 9
    def op10(self):
        return 10
    def op11(self):
        return 11
    def op12(self):
        return 12
