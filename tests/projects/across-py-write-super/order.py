import json, os
class Base:
    def put(self, p, t):
        with open(p, "w") as f:
            f.write(t)
class M:
    def put(self,p,t):
        with open(p+".n","w") as f:
            f.write(t)
        os.replace(p+".n",p)
class A(M):
    pass
class S(A,Base):
    def save(self,p,d):
        super().put(p,json.dumps(d))
