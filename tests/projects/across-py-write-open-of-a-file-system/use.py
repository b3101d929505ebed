import disk, os
def b(fs, p, s):
    disk.put(fs, p + ".next", s, "w")
    os.replace(p + ".next", p)
