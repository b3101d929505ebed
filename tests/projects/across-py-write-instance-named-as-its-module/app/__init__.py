from .disk import disk
