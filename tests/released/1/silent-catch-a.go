package a

func all(job Job) {
	err := job.Run()
	if err != nil { // TODO SITE
	}
	if err := job.Run(); err != nil {
		// The next run repeats it.
	}
	if job.Owner != nil {
	}
	if err != nil {
		return
	}
}
