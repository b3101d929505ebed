import io
import json


class Command:
    def dump_json(self, data, out):
        json.dump(data, out)

    def to_json(self, path, data):
        with open(path, "w") as out:
            out.write(data)


def text_of(data):
    buffer = io.StringIO(newline="")
    json.dump(data, buffer)
    return buffer.getvalue()
