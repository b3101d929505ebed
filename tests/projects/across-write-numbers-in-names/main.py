from names import page, target


def part(number):
    return "part-" + str(number) + ".json"


open(page(1), "w").write(text)  # SITE
open(part(1), "w").write(text)  # SITE
open(target(False), "w").write(text)  # SITE



def scratch(text, tmp_dir=False):
    open(f"{tmp_dir or None}/a.json", "w").write(text)
