from layout import Layout


class Job:
    def state(self):
        return "running"

    def notes(self):
        return "notes.json"

    def save(self, layout: Layout, text):
        open(layout.state(), "w").write(text)  # SITE
        open(layout.notes(), "w").write(text)
        open(self.notes(), "w").write(text)  # SITE
