def input(label):
    return label
def print(x):
    return None
def open(x):
    return None
