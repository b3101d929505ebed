from .disk import put
