import json


class Codec:
    def dump(self, state, out):
        json.dump(state, out)


def put(path, text):
    with open(path, "w") as out:
        out.write(text)


def walk(node, text_of=None):
    if text_of is None:
        text_of = lambda it: it.text
    for child in node.children:
        walk(child, text_of)
    return text_of(node)


JSON = Codec()
