from app import vault
from app.vault import redact as hide
print(vault.get_secret())  # SITE
vault.audit(user.password)  # SITE
print(vault.redact(user.password))
print(hide(user.password))
print(vault.list(user.password))  # SITE
