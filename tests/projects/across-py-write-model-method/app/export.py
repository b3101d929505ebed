from pathlib import Path
from .models import Invoice

def export(invoice: Invoice, data: Path, note: Path):
    data.write_text(invoice.serialize())  # SITE
    note.write_text(invoice.summary())
