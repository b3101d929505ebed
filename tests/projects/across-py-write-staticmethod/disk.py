def put(p, t):
    p.write_text(t)
