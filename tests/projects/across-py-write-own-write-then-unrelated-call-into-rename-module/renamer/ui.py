def show(p):
    print(p)
