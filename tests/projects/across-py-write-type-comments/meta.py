import json


class Meta:
    def text(self):
        return json.dumps(self.__dict__)


class Disk:
    def put(self, name, text):
        with open(name, "w") as out:
            out.write(text)
