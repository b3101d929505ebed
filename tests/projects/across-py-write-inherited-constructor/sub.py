from base import Report
class Sub(Report):
    pass
