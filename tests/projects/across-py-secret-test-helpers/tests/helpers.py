import os
def test_token():
    return os.getenv("T")
def testing_key():
    return os.getenv("T")
