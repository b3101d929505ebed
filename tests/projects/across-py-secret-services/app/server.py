from .client import Client
from .plugin import Plugin


class Server:
    def __init__(self):
        self.client = Client()
        self.plugin = Plugin(self)
        self.name = "main"

    def report(self):
        print(self.client.token)  # SITE

    def start(self):
        pass

    def stop(self):
        pass

    def pause(self):
        pass

    def resume(self):
        pass
