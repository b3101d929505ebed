from state import Wire

Wire().latest().history.save("policy.json", "{}")  # SITE
