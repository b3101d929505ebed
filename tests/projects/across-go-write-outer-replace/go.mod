module example.com/app

replace (
	internal/disk => ./internal/disk
	internal/jobs => ./internal/jobs
)
