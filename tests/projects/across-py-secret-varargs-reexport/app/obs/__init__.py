from .events import event as emit, dump_key
