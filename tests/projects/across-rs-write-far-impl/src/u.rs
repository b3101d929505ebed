use crate::model::config::Config;
fn f(c: &Config, p: &str, s: &S) { c.save(p, &serde_json::to_string(s).unwrap()); } // SITE
