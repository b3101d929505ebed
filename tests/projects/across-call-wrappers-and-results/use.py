from kit import NOTES
text = NOTES.read_text()  # SITE
text.strip()
