import os


class Refused(Exception):
    def __init__(self, message, code=1):
        super().__init__(message)
        self.code = code


def sign_in(token):
    raise Refused(f"refused {token}")


def prefixed(name):
    return int(os.environ[f"APP_{name}"])


def setting(table, name, fallback=None):
    return table.get(name, fallback)


def count(name):
    return float(os.environ[name])
