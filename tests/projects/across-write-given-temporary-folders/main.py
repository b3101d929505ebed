from stores import home_store, temporary_store

temporary_store().put("a.json", text)
home_store().put("a.json", text)  # SITE

