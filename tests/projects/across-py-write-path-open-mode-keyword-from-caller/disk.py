from pathlib import Path
def put(p, t, how):
    with Path(p).open(mode=how, encoding="utf-8") as f:
        print(t, file=f)
