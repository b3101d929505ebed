from kit import ALL
ALL[0].put("a.json", x)  # SITE
for s in ALL: s.put("a.json", x)  # SITE

