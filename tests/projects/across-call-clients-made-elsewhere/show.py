from kit import terminal
terminal().flush()  # SITE
