from .config import Config

def work():
    config = Config.from_env()
    print(config.region)
    print(config.api_key)  # SITE
