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
