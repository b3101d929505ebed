import os
from app.audit import record

def deploy():
    token = os.environ.get("DEPLOY_TOKEN")
    record("deploy", token=token)
    record("deploy", detail=f"with {token}")  # SITE
