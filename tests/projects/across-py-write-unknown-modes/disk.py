APPEND = {"mode": "a", "encoding": "utf-8"}


def put(path, text, mode="a"):
    with open(path, mode) as out:
        out.write(text)
