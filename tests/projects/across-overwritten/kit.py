import os


def load():
    return {"key": os.getenv("KEY")}


def scrub(settings):
    settings["key"] = "***"
    return settings
