import json


def save(name, value):
    with open(name, "w") as out:
        json.dump(value, out)  # SITE
        out.write("\n")


def dump_to(out, value):
    json.dump(value, out)
    out.write("\n")


def save_nested(name, value):
    with open(name, "w") as out:
        dump_to(out, value)  # SITE


def save_with_stamp(name, stamp, value):
    with open(name, "w") as out:
        json.dump(value, out)  # SITE
    with open(stamp, "w") as out:
        out.write("{}")
