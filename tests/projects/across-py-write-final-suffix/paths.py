def part(root, name):
    return root / f"{name}.tmp"
