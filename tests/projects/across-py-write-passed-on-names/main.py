import compat
from compat import Path, put_json, scratch, store_json, under
from streams import text_file


def save(path, state, text):
    put_json(state, open(path, "w"))  # SITE
    compat.store_json(state, open(path, "w"))  # SITE
    open(under(path, "a.json"), "w").write(text)  # SITE
    Path(path, "a.json").write_text(text)  # SITE
    text_file(path, "w").write(compat.json.dumps(state))  # SITE
    Path(path, "a.txt").write_text(text)
    store_json(state, open(under(scratch(), "a.json"), "w"))
