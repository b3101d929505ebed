def put(path, text):
    with open(path, "w") as f:
        f.write(text)
