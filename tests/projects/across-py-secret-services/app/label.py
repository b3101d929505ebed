from .hub import Hub


class Label:
    def __init__(self, hub: Hub):
        self.hub = hub

    def child(self):
        return Label(self.hub)

    def show(self):
        print(self.hub.name)
        print(f"{self.hub} is up")
        print(self.hub.link.password)  # SITE


def make():
    return Label(Hub())
