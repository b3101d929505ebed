import gzip, os, shutil, urllib.request


def download(url, target):
    part = target + ".tmp"
    urllib.request.urlretrieve(url, part)
    if url.endswith(".gz"):
        with gzip.open(part, "rb") as packed, open(target, "wb") as out:
            shutil.copyfileobj(packed, out)
    else:
        os.rename(part, target)


def move(source, target):
    try:
        os.rename(source, target)
    except OSError:
        with open(source, "rb") as old, open(target, "wb") as out:
            out.write(old.read())


def fetch(url, target, is_small):
    if is_small:
        with open(target, "wb") as out:
            shutil.copyfileobj(urllib.request.urlopen(url), out)
    else:
        urllib.request.urlretrieve(url, target + ".tmp")
        os.rename(target + ".tmp", target)


def rotate(target):
    with open(target + ".new", "rb") as new, open(target, "wb") as out:
        out.write(new.read())
    os.rename(target + ".new", target + ".seen")


def bump(target):
    old = target + ".old"
    shutil.copy(target, old)
    try:
        with open(target, "w") as out:
            out.write(render(old))
    except OSError:
        os.replace(old, target)
