import os


class Client:
    def __init__(self):
        self.token = os.getenv("TOKEN")
        self.host = "example.org"

    def start(self):
        pass

    def stop(self):
        pass

    def pause(self):
        pass

    def resume(self):
        pass
