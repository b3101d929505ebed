from config import load, masked

settings = load()
print(masked(settings))
print(settings["store"]["key"])  # SITE
