import datetime as dt
from time import monotonic, time


def reads(job):
    job.at = dt.datetime.now(dt.timezone.utc)  # SITE
    return time() - monotonic()  # SITE


def due(job, now=None, clock=time):
    if now is None:
        now = dt.datetime.now()
    return job.at < now
