from middle import Middle
class Page(Middle):
    def show(self):
        print(self.token)  # SITE
        print(self.headers())  # SITE
        print(self.name)
    def hide(self):
        self.token = "***"
        print(self.token)
