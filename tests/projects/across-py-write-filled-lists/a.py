from d import emit
def save(p, s):
    out = []
    emit(out, s)
    p.write_text("\n".join(out))  # SITE
