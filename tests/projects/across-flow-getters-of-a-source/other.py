from strict import required
print(required("API_TOKEN"))  # SITE
print(required("PORT"))
