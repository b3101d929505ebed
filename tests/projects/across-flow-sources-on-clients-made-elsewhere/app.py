from cloud import Cloud
shared = Cloud()
