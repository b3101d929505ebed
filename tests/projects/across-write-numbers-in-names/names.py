def page(number):
    return f"page-{number}.json"


def target(is_old):
    return f"{is_old}/state.json"
