import os

APP_NAME = "shop"
SECRET_KEY = os.environ["SECRET_KEY"]
DATABASE = {"host": "db", "password": os.getenv("DB_PASSWORD")}
