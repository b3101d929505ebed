// A comment in a handler would explain it, so each marker is a string.
export async function all(job: Job) {
  try { job.run(); } catch { } mark("SITE");
  try { job.run(); } catch (error) { /* TODO */ } mark("SITE");
  try { job.run(); } catch { /* eslint-disable-line */ } mark("SITE");
  await job.start()
    .then(report)
    .catch(() => {}); mark("SITE");
  job?.stop()?.catch(function () {}); mark("SITE");
  job.stop().catch(() => undefined); mark("SITE");

  try { job.run(); } catch { /* The next run repeats it. */ }
  try { job.run(); } catch {} // The next run repeats it.
  try { job.run(); } catch (error) { log(error); }
  try { job.run(); } finally { }
  job.stop()
    // It may be stopped already.
    .catch(() => {});
  job.stop().catch(() => null);
}
