import os
class Conf:
    def __init__(self, name, headers):
        self.name = name
        self.headers = headers
    def dump(self):
        print(self.headers)  # SITE
def load():
    return Conf("n", {"Authorization": os.getenv("TOKEN")})
def show(c: Conf):
    print(c.headers)  # SITE
