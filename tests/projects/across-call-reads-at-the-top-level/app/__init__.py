from .old import public
