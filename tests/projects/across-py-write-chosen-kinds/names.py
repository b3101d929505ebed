import os
import tempfile


def target(kind):
    if kind == "page":
        return "out.html"
    return "out.json"


def scratch(kind):
    return os.path.join(tempfile.mkdtemp(), "out.html" if kind == "page" else "out.json")


def found(folder):
    if os.path.exists(folder + "/config.js"):
        return folder + "/config.js"
    return folder + "/config.json"


def fallback(given):
    return given if given else "state.json"


class Report:
    def path(self):
        return "report.json" if self.is_plain else "report.html"
