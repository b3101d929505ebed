from settings import Settings
def show(settings: Settings):
    print(settings.password)  # SITE
    print(settings.port)
