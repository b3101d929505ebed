import os
def keep(folder, text):
    open(os.path.join(folder, os.path.basename("old/state.json")), "w").write(text)  # SITE
