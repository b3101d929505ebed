//! Embeds every file of `rules/`, so that adding a built-in rule is adding one file.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut ids = Vec::new();
    for entry in fs::read_dir("rules")? {
        ids.extend(entry?.file_name().to_string_lossy().strip_suffix(".toml").map(str::to_owned));
    }
    ids.sort();
    let row =
        |id: &String| format!(r#"("{id}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/{id}.toml"))),"#);
    let table = format!("[{}]", ids.iter().map(row).collect::<String>());
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("built_in_rules.rs"), table)?)
}
