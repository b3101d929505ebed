class Report:
    def __init__(self, p, t):
        open(p, "w").write(t)
