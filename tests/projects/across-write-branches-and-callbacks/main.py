import json

from codec import JSON, put, walk


def by_default(path, state, codec=None, writer=put):
    codec = codec or JSON
    with open(path, "w") as out:
        codec.dump(state, out)  # SITE
        out.write(walk(state))
    writer(path, json.dumps(state))


def retrying(path, fill):
    def attempt():
        with open(path, "w") as out:
            fill(out)

    attempt()


def lent(path, state):
    retrying(path, lambda out: JSON.dump(state, out))  # SITE
