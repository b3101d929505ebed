from client import Client
c = Client()
print(c.config["services"]["db"]["primary"]["auth"]["password"])  # SITE
print(c.config["services"]["db"]["primary"]["auth"])  # SITE
print(c.config["services"]["db"]["primary"])  # SITE
print(c.config)  # SITE
