import os
class Client:
    def __init__(self):
        self.config = {"services": {"db": {"primary": {"auth": {"password": os.getenv("P")}}}}}
    def m0(self): return 0
    def m1(self): return 1
    def m2(self): return 2
    def m3(self): return 3
    def m4(self): return 4
    def m5(self): return 5
    def m6(self): return 6
    def m7(self): return 7
    def m8(self): return 8
    def m9(self): return 9
    def m10(self): return 10
    def m11(self): return 11
    def m12(self): return 12
    def m13(self): return 13
