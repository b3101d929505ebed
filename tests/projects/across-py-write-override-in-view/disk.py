def put(p, t):
    with open(p, "w") as f:
        f.write(t)
