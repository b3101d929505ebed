from kit import log
log.warning("late")  # SITE
