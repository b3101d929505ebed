import logging

def record(action, *, detail="", token=None):
    logging.info("%s %s (signed: %s)", action, detail, token is not None)
