from sink import Sink, put
import json, os

def run(path, text):
    Sink("a.json").put(text)  # SITE
    Sink(path="a.json").put(text)  # SITE
    put(Sink("a.json"), text)  # SITE
    Sink(path + ".tmp").put(json.dumps(text))
    put(Sink(path=path + ".tmp"), json.dumps(text))
    open(Sink("a.json").path, "w").write(text)  # SITE
    open(Sink(path + ".tmp").path, "w").write(json.dumps(text))

