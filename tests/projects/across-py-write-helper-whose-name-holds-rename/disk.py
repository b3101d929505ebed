def save_rename_log(path, text):
    with open(path, "w") as f:
        f.write(text)
