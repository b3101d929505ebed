# Shifted.

def greet(name):
    return name


def part(name):
    return eval("bye" + name)
