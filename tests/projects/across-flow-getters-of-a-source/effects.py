import os
def setting(name, default):
    print("the default is", default)
    return os.getenv(name, default)
token = setting("NEW_TOKEN", os.getenv("OLD_TOKEN"))  # SITE
class Client:
    def login(self, name):
        self.key = os.getenv("API_TOKEN")
        return os.getenv(name)
def main():
    client = Client()
    client.login("OTHER_TOKEN")
    print(client.key)  # SITE
