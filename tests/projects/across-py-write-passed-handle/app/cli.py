import io
import sys
from .codec import emit

def to_file(path, rows):
    with open(path, "w") as out:
        emit(rows, out=out)  # SITE

def to_log(path, rows):
    with open(path, "a") as out:
        emit(rows, out)

def elsewhere(stream, rows):
    emit(rows, sys.stdout)
    emit(rows, io.StringIO())
    emit(rows, stream)
