from lib import get_client
def f():
    get_client("http") # SITE
