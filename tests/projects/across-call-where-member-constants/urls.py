class Hosts:
    PLAIN = "http://a"
    SAFE = "https://a"
URLS = {"api": "http://a", "safe": "https://a"}
