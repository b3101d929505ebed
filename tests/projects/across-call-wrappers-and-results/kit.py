from pathlib import Path
NOTES = Path("notes")
