def write_text(path, text, *, label=None, encoding="utf-8"):
    with open(path, "w", encoding=encoding) as f:
        f.write(text)
    return label

def append_line(path, text):
    with open(path, "a") as f:
        f.write(text + "\n")
