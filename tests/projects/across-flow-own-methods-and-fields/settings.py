class Settings:
    password: str
    port: int
