import os


class Link:
    def __init__(self):
        self.password = os.getenv("PASSWORD")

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
