from config import Config
class Svc:
    def __init__(self, cfg: Config):
        self.cfg = cfg
    def pw(self):
        return self.cfg.db["password"]
    def show(self):
        print(self.cfg.db["password"]) # SITE
def dsn(cfg: Config):
    return cfg.db["password"]
