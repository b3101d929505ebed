from kit import LOCK
LOCK.unlink()  # SITE
LOCK.exists()
