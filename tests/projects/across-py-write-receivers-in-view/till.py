from typing import cast

import ledger
from ledger import Book, dumps


def close(day, path, maybe: "Optional[Book]", books: list[Book], other):
    text = cast(str, dumps(day))
    Book.only().opened().append(text)  # SITE
    ledger.shared().append(text)  # SITE
    ledger.pick(day).append(text)  # SITE
    ledger.given(other).append(text)
    maybe.append(text)  # SITE
    books[0].append(text)  # SITE
    books.append(text)
    typed: Book = other.load()
    typed.append(text)  # SITE
    name, planned = ledger.plan(day)
    path.write_text(planned)  # SITE
    path.write_text(name)
    ledger.writer(path)(text)  # SITE
    ledger.put(path, text)  # SITE
    ledger.put(path, text, append=True)
    ledger.rewrite(path, text, append=True)  # SITE
    ledger.decorated().append(text)
    ledger.Timed().append(text)  # SITE


def reset(day):
    open(ledger.File.PREFS.value, "w").write("{}")  # SITE
    open(ledger.File.NOTES.value, "w").write("{}")
    open(ledger.DAY % day, "w").write("{}")  # SITE
    open(ledger.STATE, "w").write("{}")  # SITE
    open(ledger.IN_HOME % "day.json", "w").write("{}")  # SITE
