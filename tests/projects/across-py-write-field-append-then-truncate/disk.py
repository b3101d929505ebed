import fcntl
class LockedFile:
    def __init__(self, path):
        self.f = open(path, "a+")
        fcntl.flock(self.f, fcntl.LOCK_EX)
    def write(self, text):
        self.f.seek(0)
        self.f.truncate()
        self.f.write(text)
