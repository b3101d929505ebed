from functools import partial

text_file = partial(open, encoding="utf-8")
