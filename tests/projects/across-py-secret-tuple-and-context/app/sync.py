from .vault import credentials, lease

def sync():
    user, password = credentials()
    print("user", user)
    print("password", password)  # SITE
    with lease() as token:
        print("leased", token != "")
        print("leased", token)  # SITE
