import os
def setting(name, default=None):
    return os.getenv(name) or default
def prefixed(name):
    return os.getenv(f"SHOP_{name}")
def has(name):
    return len(os.getenv(name)) > 0
def token():
    return os.getenv("API_TOKEN")
def show():
    print(setting("API_TOKEN"))  # SITE
    print(prefixed("TOKEN"))  # SITE
    print(setting("PORT", "API_TOKEN"))
    print(has("API_TOKEN"))
    print(token())  # SITE
