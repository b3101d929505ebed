class Plugin:
    def __init__(self, server):
        self.server = server
        self.title = "backup"

    def describe(self):
        print(self.title, self.server.name)

    def introduce(self):
        print(self)

    def dump(self):
        print(self.server.client.token)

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
