import json
class Codec:
    def dump(self, state, out):
        raise NotImplementedError
class JsonCodec(Codec):
    def dump(self, state, out):
        json.dump(state, out)
class TextCodec(Codec):
    def dump(self, state, out):
        out.write(str(state))
JSON = JsonCodec()
TEXT = TextCodec()
