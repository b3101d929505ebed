import logging
import os

def event(name, *args, **fields):
    logging.info("%s %s %s", name, args, fields)

def dump_key():
    logging.debug(os.environ["KEY"])  # SITE
