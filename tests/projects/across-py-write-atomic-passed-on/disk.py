import os
def put(path, text, atomic=False):
    target = path + ".tmp" if atomic else path
    with open(target, "w") as f:
        f.write(text)
    if atomic:
        os.replace(target, path)
def put2(path, text, atomic=False):
    if atomic:
        return other.write(path, text)
    with open(path, "w") as f:
        f.write(text)
def logged(*args, **kwargs):
    return put2(*args, **kwargs)
def named(path, text, **kwargs):
    return put2(path, text, **kwargs)
def explicit(path, text, atomic):
    return put2(path, text, atomic=atomic)
