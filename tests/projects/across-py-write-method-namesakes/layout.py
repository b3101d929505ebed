class Layout:
    def state(self):
        return "state.json"

    def notes(self):
        return "notes.txt"
