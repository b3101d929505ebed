import requests
class Client:
    def __init__(self):
        requests.get("x")
BACKENDS = {"http": Client}
def get_client(n) -> Client:
    return BACKENDS[n]()
