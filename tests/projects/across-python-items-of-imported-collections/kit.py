class Store:
    def put(self, p, t): open(p, "w").write(t)
ALL: list[Store] = []
