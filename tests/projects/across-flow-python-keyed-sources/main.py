from settings import required

print(required("API_TOKEN"))  # SITE
print(required(name="PORT"))

