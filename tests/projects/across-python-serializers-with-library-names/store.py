import json

from codec import Report, ensure_text, to_bytes


def save(path, state, report: Report):
    open(path, "wb").write(to_bytes(state))  # SITE
    open(path, "w").write(ensure_text(json.dumps(state)))  # SITE
    open(path, "w").write(ensure_text(state))
    open(path, "w").write(report.getvalue())  # SITE
    open(path, "w").write(report.strip())
