class disk:
    @staticmethod
    def put(path, text):
        pass
