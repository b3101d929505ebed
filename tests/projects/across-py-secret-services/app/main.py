import os

from .plugin import Plugin
from .server import Server
from .settings import Settings


def run():
    server = Server()
    print(server.client.token)  # SITE
    print(server.client)  # SITE
    print(server.client.host, server.plugin.server.plugin.server.name)
    plugin = Plugin(server)
    plugin.describe()
    plugin.introduce()
    print(f"loaded {plugin}")
    print(plugin.server.client.token)  # SITE


def inspect(server: Server):
    print(server.client.token)  # SITE
    print(server.name)


def show():
    settings = Settings()
    settings.key = os.getenv("KEY")
    settings.show()
    settings.o9 = settings.key
    settings.show()  # SITE
