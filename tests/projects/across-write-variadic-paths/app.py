import os

import disk


def near(*parts):
    return os.path.join("state", *parts)


def cache(root, text):
    disk.put(near("bin", "a.json"), text)  # SITE
    disk.put(disk.under(root, "bin", "b.json"), text)  # SITE
    disk.put(disk.below(root, "bin", "c.json"), text)  # SITE
    disk.put(disk.under(root, "b.json", "notes.txt"), text)
