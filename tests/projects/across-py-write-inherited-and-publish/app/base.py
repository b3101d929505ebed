import os

class Repository:
    def write(self, path, text):
        with open(path, "w") as f:
            f.write(text)

def publish(source, target):
    os.replace(source, target)
