from client import Client
class Api:
    def __init__(self):
        self.c = Client()
        self.history = []
    def call0(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call1(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call2(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call3(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call4(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call5(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call6(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call7(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call8(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call9(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call10(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call11(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call12(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call13(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call14(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call15(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call16(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call17(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call18(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call19(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call20(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call21(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call22(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call23(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call24(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call25(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call26(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call27(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call28(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call29(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call30(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call31(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call32(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call33(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call34(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call35(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call36(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call37(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call38(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def call39(self, x):
        self.history.append({"h": self.c.headers(), "a": x})
        return str(self.history)
    def send(self, req):
        req.headers["Authorization"] = self.c.token
        print(req.headers) # SITE
