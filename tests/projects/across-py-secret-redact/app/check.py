import logging
import os
from app.text import quoted, redact, stars

def check():
    password = os.environ["PASSWORD"]
    logging.warning(redact(password))
    logging.warning(stars(password))
    logging.warning(quoted(password))  # SITE
