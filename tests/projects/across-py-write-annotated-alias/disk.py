class Disk:
    def put(self, p, t):
        p.write_text(t)
