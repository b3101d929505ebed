from shop.db import wipe  # SITE
from shop.plugins import load
