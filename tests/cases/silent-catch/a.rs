fn all(job: Job) {
    match job.run() {
        Ok(_) => {}
        Err(Busy) => (),
        Err(_) => {} // TODO SITE
    }
    if let Err(_error) = job.run() {} // TODO SITE
    match job.run() {
        // The next run repeats it.
        Err(Busy) => {}
        Err(error) => log(error),
        Ok(()) => {}
    }
}
