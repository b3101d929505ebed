import logging
from . import settings
from .settings import DATABASE

log = logging.getLogger(__name__)

def start():
    log.info("starting %s", settings.APP_NAME)
    log.info("key %s", settings.SECRET_KEY)  # SITE
    log.info("key length %d", len(settings.SECRET_KEY))
    log.debug("host %s", DATABASE["host"])
    log.debug("database %r", DATABASE)  # SITE
