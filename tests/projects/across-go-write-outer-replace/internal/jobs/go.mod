module jobs
