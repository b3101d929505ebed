def wipe(): pass
