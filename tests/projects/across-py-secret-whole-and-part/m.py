import v
from c import App
v.only(App()) # SITE
v.both(App()) # SITE
print(v.fmt(App())) # SITE
v.after(App()) # SITE
