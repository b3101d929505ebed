import abc
import json
class Store(abc.ABC):
    def save(self, state):
        self._put(json.dumps(state))  # SITE
    def save_later(self, state):
        self.save_text(json.dumps(state))  # SITE
    def save_text(self, text):
        self._put(text)
    def greet(self):
        self._put("hello")
    def dump(self, state):
        with self._open() as out:
            json.dump(state, out)  # SITE
    def publish(self, state):
        self._swap(json.dumps(state))
    def stage(self, path, state):
        self._put_at(path + ".tmp", json.dumps(state))
    @abc.abstractmethod
    def _put(self, text): ...
    def _open(self):
        raise NotImplementedError
class Memory(Store):
    def _put(self, text):
        self.text = text
    def copy(self, state):
        self._put(json.dumps(state))
def remember(state):
    Memory().save_text(json.dumps(state))
