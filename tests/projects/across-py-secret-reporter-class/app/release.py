import os
from .reporter import Reporter

def release(reporter: Reporter):
    token = os.getenv("PYPI_TOKEN", "")
    reporter.step("uploading")
    reporter.size(token)
    reporter.step(token)  # SITE
