import ctypes
def rename_durably(a, b):
    ctypes.windll.kernel32.MoveFileExW(a, b, 9)
