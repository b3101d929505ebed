from .link import Link


class Hub:
    def __init__(self):
        self.link = Link()
        self.name = "hub"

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
