from svc import Svc, dsn
from config import Config
def v(s: Svc):
    print(s.cfg.db["password"]) # SITE
    print(s.cfg.token) # SITE
    print(s.pw()) # SITE
    print(s.cfg.keys) # SITE
    print(s.cfg.db["host"])
def w(c: Config):
    print(dsn(c)) # SITE
    print(c.db) # SITE
