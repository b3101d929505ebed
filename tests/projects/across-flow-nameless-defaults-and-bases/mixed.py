from base import Base
class Mixin:
    def forget(self):
        self.token = ""
class Mixed(Base, Mixin):
    def first(self):
        print(self.token)  # SITE
    def second(self):
        print(self.token)  # SITE
