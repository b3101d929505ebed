from kit import *

print(load())  # SITE
print(scrub(load()))
