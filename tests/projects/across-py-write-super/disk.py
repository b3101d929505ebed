class Base:
    def put(self, path, text):
        with open(path, "w") as f:
            f.write(text)
class Sub(Base):
    def put(self, path, text):
        print("x")
        super().put(path, text)
