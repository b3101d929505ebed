from base import Base
class Job(Base):
    def __repr__(self):
        return "Job"
    def run(self):
        print(f"starting {self}")
    @classmethod
    def make(cls):
        print("creating", cls)
