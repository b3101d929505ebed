import os

class Database:
    def __init__(self, name):
        self.name = name
        self._password = os.environ["DB_PASSWORD"]

    @property
    def dsn(self):
        return f"dbname={self.name} password={self._password}"

    def label(self):
        return f"dbname={self.name}"

primary = Database("orders")
