DEFAULTS = {"mode": "a", "encoding": "utf-8"}
