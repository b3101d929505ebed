import os
from app.obs import dump_key, emit

def charge(amount):
    key = os.environ["KEY"]
    dump_key()
    emit("charge", amount=amount, live=key == "live")
    emit("charge", key=key)  # SITE
    emit("retry", amount, key)  # SITE
