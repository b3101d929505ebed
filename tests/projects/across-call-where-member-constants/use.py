from urls import Hosts, URLS
fetch(Hosts.PLAIN)  # SITE
fetch(Hosts.SAFE)
fetch(URLS["api"])  # SITE
fetch(URLS["safe"])
