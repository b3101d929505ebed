import os
from contextlib import contextmanager

def credentials():
    return "service", os.environ["SERVICE_PASSWORD"]

@contextmanager
def lease():
    yield os.environ["LEASE_TOKEN"]
