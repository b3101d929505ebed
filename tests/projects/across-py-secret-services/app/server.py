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

    def open(self):
        pass

    def close(self):
        pass

    def flush(self):
        pass

    def reset(self):
        pass

    def reload(self):
        pass

    def connect(self):
        pass

    def retry(self):
        pass

    def wait(self):
        pass

    def status(self):
        pass
