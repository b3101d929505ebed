import json

from tag import Tag


def put_key(path, tag):
    path.write_text(tag.key)


def put_value(path, tag):
    path.write_text(tag.value)


def record(path, models):
    put_key(path, Tag("models", json.dumps(models)))
    put_value(path, Tag("models", json.dumps(models)))  # SITE
