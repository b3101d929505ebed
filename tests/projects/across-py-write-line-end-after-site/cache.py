from jsonio import save, save_nested, save_with_stamp


def remember(value):
    save("cache.json", value)
    save_nested("cache.json", value)
    save_with_stamp("cache.json", "stamp.txt", value)
    save_with_stamp("cache.json", "stamp.json", value)  # SITE

