from settings import has, setting
print(setting(name="API_TOKEN"))  # SITE
print(setting("PORT"))
print(has("API_TOKEN"))
