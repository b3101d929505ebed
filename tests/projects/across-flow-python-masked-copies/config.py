import copy
import os


def load():
    return {"port": 1, "store": {"host": "h", "key": os.environ["STORE_TOKEN"]}}


def masked(settings):
    result = copy.deepcopy(settings)
    result["store"]["key"] = "***"
    return result


def near():
    own = load()
    print(masked(own))
    print(own["store"]["key"])  # SITE


def shallow():
    own = load()
    other = copy.copy(own)
    other["store"]["key"] = ""
    other["store"]["host"] = os.environ["HOST_TOKEN"]
    print(own["store"]["host"])  # SITE
