def put(name, text):
    with open(name, "w") as out:
        out.write(text)
