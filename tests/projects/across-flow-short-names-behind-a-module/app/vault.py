def get_secret(): return 1
def audit(event): pass
def redact(text): return text[:2]
def list(text): return text
