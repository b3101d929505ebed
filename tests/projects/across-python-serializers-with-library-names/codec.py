import json


def to_bytes(state):
    return json.dumps(state).encode()


def ensure_text(data):
    return data if isinstance(data, str) else data.decode()


class Report:
    def __init__(self):
        self.rows = []

    def getvalue(self):
        return json.dumps(self.rows)

    def strip(self):
        return "\n".join(self.rows)
