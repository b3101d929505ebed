import logging

class Reporter:
    def __init__(self, name):
        self._log = logging.getLogger(name)

    def _emit(self, text):
        self._log.info(text)

    def step(self, text):
        self._emit("step: " + text)

    def size(self, text):
        self._emit(f"{len(text)} characters")
