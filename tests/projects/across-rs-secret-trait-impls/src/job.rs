use crate::report::{Console, Note, Quiet};
pub fn run(console: &Console, quiet: &Quiet) {
    let secret = std::env::var("JOB_SECRET").unwrap();
    quiet.note(&secret);
    console.note("running");
    console.note(&secret); // SITE
}
