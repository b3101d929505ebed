import os
from app.red import redact
print(redact(os.environ["K"]))

