def all(job):
    try:
        job.run()
    except Exception:  # noqa: SITE
        pass
    try:
        job.run()
    except (KeyError, OSError):  # TODO SITE
        ...
    try:
        job.run()
    except Exception:  # noqa: BLE001 - the next run repeats it
        pass
    try:
        job.run()
    except Exception:
        # The next run repeats it.
        pass
    try:
        job.run()
    except Exception:
        raise
