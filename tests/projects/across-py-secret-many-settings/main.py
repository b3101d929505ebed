from config import settings
print(settings.client.token) # SITE
