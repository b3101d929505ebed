from typing import Optional
from app.io.formats.codecs import JSON, TEXT, Codec
def by_default(path, state, codec=JSON):
    with open(path, "w") as out:
        codec.dump(state, out)  # SITE
def declared(path, state, codec: Optional[Codec] = None):
    if not codec:
        codec = JSON
    with open(path, "w") as out:
        codec.dump(state, out)  # SITE
def as_text(path, state, codec: Optional[Codec] = None):
    codec = codec or TEXT
    with open(path, "w") as out:
        codec.dump(state, out)
