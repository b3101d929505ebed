def put(path, text):
    with open(path, "w") as out:
        out.write(text)


class Store:
    def save(self, path, text):
        put(path, text)


store = Store()
