import json

from meta import Disk, Meta


def install(
    path,  # type: str
    meta,  # type: Meta
    other,
):
    with open(path, "w") as out:
        out.write(meta.text())  # SITE
        out.write(other.text())


class Ledger:
    def __init__(self, names, disk):
        # type: (Dict[str, int], Optional[Disk]) -> None
        self._disk = disk
        self._names = names

    def save(self, name, rows):
        self._disk.put(name, json.dumps(rows))  # SITE
        self._names.put(name, json.dumps(rows))
