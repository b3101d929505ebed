import json
from names import Report, fallback, found, scratch, target


def save(report: Report, kind, text):
    open(target("page"), "w").write(text)
    open(target(kind), "w").write(text)
    open(scratch(kind), "w").write(json.dumps(text))
    open(target("json"), "w").write(text)  # SITE
    open(target(kind), "w").write(json.dumps(text))  # SITE
    open(found(kind), "w").write(text)  # SITE
    open(fallback(kind), "w").write(text)  # SITE
    open(report.path(), "w").write(text)  # SITE
