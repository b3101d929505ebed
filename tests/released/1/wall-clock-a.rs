use chrono::prelude::*;

fn reads(now: Option<DateTime<Utc>>) {
    println!("{}", Utc::now()); // SITE
    let now = now.unwrap_or_else(|| Utc::now());
    let timer = std::time::Instant::now();
}
