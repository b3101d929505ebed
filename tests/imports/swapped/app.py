# Shifted.

def greet(name):
    return name


def part(name):
    print("bye", name)
