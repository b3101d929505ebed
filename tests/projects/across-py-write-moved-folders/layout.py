import os


def unfinished(root):
    return os.path.join(root, "next")


def finished(root):
    return os.path.join(root, "final")


def draft_of(path):
    return path + ".next"
