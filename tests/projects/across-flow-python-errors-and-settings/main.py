import os

from kit import Refused, count, prefixed, setting, sign_in


class Account:
    pass


def run():
    token = os.environ["API_TOKEN"]
    print(prefixed("TOKEN"))  # SITE
    print(prefixed("PORT"))
    table = {"token": token, "region": "eu"}
    print(setting(table, "token"))  # SITE
    print(setting(table, "region"))
    print(setting(table, "other", token))  # SITE
    account = Account()
    account.token = token
    print(account.__dict__)  # SITE
    print(account.model_dump())  # SITE
    print(account.model_dump(exclude={"token"}))
    print("{update}".format(update=token))  # SITE
    other = Account()
    other.__dict__ = table
    print(other.__dict__["token"])  # SITE
    print(count("TOKEN"))
    try:
        sign_in(token)
    except Refused as error:
        print(str(error))  # SITE
        print(error.code)
