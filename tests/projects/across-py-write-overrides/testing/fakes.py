from queue_base import Queue
class Recorded(Queue):
    def _put(self, text):
        open(self.path, "w").write(text)
