import boto3
class Cloud:
    def __init__(self):
        self.secrets = boto3.client("secretsmanager")
