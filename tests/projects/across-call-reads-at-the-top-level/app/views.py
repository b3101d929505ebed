from .old import public
@public  # SITE
def home(): pass
