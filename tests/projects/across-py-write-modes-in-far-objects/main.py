from sink import Plain, Sink, put, put_plain


def run(path, state):
    Sink(path, "w").save(state)  # SITE
    Sink(path).save(state)
    Plain(path, "w").save(state)  # SITE
    Plain(path).save(state)
    put(Sink(path, mode="w"), state)  # SITE
    put(Sink(path), state)
    put_plain(path, state, "w")  # SITE
    put_plain(path, state)
