class History:
    def save(self, name, text):
        with open(name, "w") as out:
            out.write(text)
