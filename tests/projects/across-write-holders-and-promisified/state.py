from history import History


class Wire:
    def latest(self):
        return State()


class State:
    def __init__(self):
        self.history = History()
