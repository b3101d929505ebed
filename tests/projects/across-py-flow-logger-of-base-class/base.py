import logging
class Base:
    def __init__(self):
        self.log = logging.getLogger("a")
