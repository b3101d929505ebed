def greet(name):
    smile = "🙂"; print(smile, name)


def part(name):
    return name
