import json
class Queue:
    def send(self, state):
        self._put(json.dumps(state))
