class Base:
    def put(self, path, text):
        with open(path, "w") as f:
            f.write(text)
class Facade:
    def __init__(self):
        self.b = Base()
    def store(self, path, text):
        return self.b.put(path, text)
