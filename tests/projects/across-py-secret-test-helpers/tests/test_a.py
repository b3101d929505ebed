from tests.helpers import test_token, testing_key
print(test_token()) # SITE
print(testing_key()) # SITE
