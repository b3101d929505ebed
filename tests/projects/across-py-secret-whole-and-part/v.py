def only(app):
    print(app.client.token)
def both(app):
    print("starting", app)
    print(app.client.token)
def fmt(app):
    return f"{app} {app.client.token}"
def after(app):
    print(app.client.token)
    print("starting", app)
