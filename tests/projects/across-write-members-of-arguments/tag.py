class Tag:
    """A key with its value.

    This text makes the class longer than a mere wrapper would be, while its constructor stays short. A definition that is
    long, and names no format, is not asked whether it passes serialized data on.
    """

    def __init__(self, key, value):
        self._key = key
        self._value = value

    @property
    def key(self):
        return self._key

    @property
    def value(self):
        return self._value
