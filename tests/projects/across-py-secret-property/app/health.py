import logging
from .db import primary

def health():
    logging.info("checking %s", primary.label())
    logging.error("cannot reach %s", primary.dsn)  # SITE
