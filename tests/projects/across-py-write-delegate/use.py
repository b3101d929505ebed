import json
from disk import Facade
def a(p, s): Facade().store(p, json.dumps(s))  # SITE
