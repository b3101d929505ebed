import redis, sys, shutil, functools
_client = None
def client():
    global _client
    if _client is None:
        _client = redis.Redis()
    return _client
@functools.lru_cache
def cached():
    return redis.Redis()
later = None
def init():
    global later
    later = redis.Redis()
class App:
    def __init__(self):
        self.out = sys.stdout
        self.db = redis.Redis()
        self.wipe = shutil.rmtree # SITE
        self._lazy = None
    @property
    def lazy(self):
        if self._lazy is None:
            self._lazy = redis.Redis()
        return self._lazy
    @functools.cached_property
    def once(self):
        return redis.Redis()
