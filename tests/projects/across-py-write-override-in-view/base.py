class Base:
    def render(self):
        raise NotImplementedError
def make() -> Base:
    return Base()
