def nl(t):
    return t + "\n"
def lines(a):
    return "".join(map(nl, a))
