package job

import (
	"os"
	"example.com/app/report"
)

type Job struct{ *report.Reporter }
func (j *Job) Run(c *report.Counter) {
	secret := os.Getenv("JOB_SECRET")
	c.Note(secret)
	j.Note("running")
	j.Note("using " + secret) // SITE
}
