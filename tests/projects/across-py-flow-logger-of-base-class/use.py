import os
from base import Base
class Job(Base):
    def run(self):
        self.log.info(os.environ["K"])  # SITE

