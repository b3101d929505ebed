class Disk:
    def put(self, path, text):
        open(path, "w").write(text)
disk = Disk()
