import os


def put(path, text):
    with open(path, "w") as out:
        out.write(text)


def under(root, *parts):
    return os.path.join(root, *parts)


def below(root, *parts):
    return root.joinpath(*parts)
