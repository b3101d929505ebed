import functools, threading
class Base:
    def __init__(self, key): self.key = key
    def run(self): return self.render()
    def render(self): raise NotImplementedError
class Child(Base):
    def __init__(self, key, name):
        super().__init__(key)
        self.name = name
    def render(self): return self.key
    @property
    def label(self): return self.name
    @classmethod
    def make(cls, key): return cls(key, "plain")
sink(Child(source(), "plain").run())  # SITE
sink(Child(source(), "plain").label)
sink(Child.make(source()).key)  # SITE
def show(first, *, second="plain"): sink(second)
show(source())
show("plain", **{"second": source()})  # SITE
def both(a, b): sink(b)
both(*[source(), "plain"])
functools.partial(both, "plain")(source())  # SITE
threading.Thread(target=both, args=("plain", source()))  # SITE
def loops():
    table = {"key": source(), "name": "plain"}
    for name in table: sink(name)
    for name, value in table.items():
        sink(name)
        sink(value)  # SITE
    table.pop("key")
    sink(table)
    first, *rest = [source(), "a", "b"]
    sink(rest)
    sink([it.strip() for it in [source()]])  # SITE
    sink(len(source()))
def outer():
    line = "none"
    def fill():
        nonlocal line
        line = source()
    sink(line)
    fill()
    sink(line)  # SITE
def literal():
    if False: sink(source())
    elif 1: sink(source())  # SITE
    else: sink(source())
def swallowed():
    with suppress(KeyError):
        return load()
    sink(source())  # SITE
def redacted(inner):
    def wrapper(*given): return clean(inner(*given))
    return wrapper
@redacted
def echo(text): return text
sink(echo(source()))
Pair = namedtuple("Pair", "key name")
sink(Pair(source(), "plain").key)  # SITE
sink(Pair(source(), "plain").name)
