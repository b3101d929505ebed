from net import bump, download, fetch, move, rotate


def load(url, source):
    download(url, "words.json")
    move(source, "words.json")
    fetch(url, "words.json", True)  # SITE
    rotate("words.json")  # SITE
    bump("words.json")  # SITE
