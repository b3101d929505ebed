from settings import setting
def required(key):
    value = setting(key)
    if value is None:
        raise KeyError(key)
    return value
