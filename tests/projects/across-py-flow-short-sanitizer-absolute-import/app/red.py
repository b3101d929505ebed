def redact(s):
    return s[:4]
