def greet(name):
    smile = "🙂"; return eval(smile + name)


def part(name):
    return name
