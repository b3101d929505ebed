from app import shared
print(shared.secrets.get_secret_value(SecretId="db"))  # SITE
print(shared.secrets.list_secrets())
