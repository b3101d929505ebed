from base import Store
class Local(Store):
    def __init__(self, path):
        self.path = path
