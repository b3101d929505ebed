def redact(value):
    return value[:2] + "***"

def stars(value):
    return "*" * len(value)

def quoted(value):
    return "'{}'".format(value.strip())
