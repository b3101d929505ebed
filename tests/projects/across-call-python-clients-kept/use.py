import kit
from kit import client, cached, App
client().flushall() # SITE
cached().flushall() # SITE
kit.later.flushall() # SITE
app = App()
app.out.write("a") # SITE
app.db.flushall() # SITE
app.wipe("a") # SITE
app.lazy.flushall() # SITE
app.once.flushall() # SITE
