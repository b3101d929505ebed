import json
from sub import Sub
Sub(p, json.dumps(s))  # SITE
