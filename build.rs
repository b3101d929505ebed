//! Embeds every file of `rules/`, so that adding a built-in rule is adding one file. Each comes with its syntax tree:
//! parsing the TOML would be a fifth of the gate's work.

use std::error::Error;
use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

use toml::de::{DeTable, DeValue};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut ids = Vec::new();
    for entry in fs::read_dir("rules")? {
        ids.extend(entry?.file_name().to_string_lossy().strip_suffix(".toml").map(str::to_owned));
    }
    ids.sort();
    let mut all = String::new();
    for id in ids {
        let text = fs::read_to_string(format!("rules/{id}.toml"))?;
        let root = DeTable::parse(&text).map_err(|error| format!("rules/{id}.toml: {error}"))?;
        let file = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/{id}.toml"))"#);
        let tree = nodes(&text, root.span(), &DeValue::Table(root.into_inner()));
        write!(all, r#"BuiltIn {{ id: "{id}", text: {file}, tree: &[{tree}] }},"#)?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("built_in_rules.rs"), format!("[{all}]"))?)
}

/// The value and all that is in it, as the source of `base::toml_tree::Node`s.
fn nodes(text: &str, span: Range<usize>, value: &DeValue) -> String {
    let (shape, inside): (_, String) = match value {
        DeValue::Table(table) => {
            let entries = table.iter().flat_map(|(key, value)| {
                [
                    nodes(text, key.span(), &DeValue::String(key.get_ref().clone())),
                    nodes(text, value.span(), value.get_ref()),
                ]
            });
            (format!("Table({})", table.len()), entries.collect())
        }
        DeValue::Array(items) => {
            (format!("List({})", items.len()), items.iter().map(|it| nodes(text, it.span(), it.get_ref())).collect())
        }
        scalar => {
            let verbatim = scalar.as_str().and_then(|it| Some((span.start + text[span.clone()].find(it)?, it.len())));
            (verbatim.map_or("Other".to_owned(), |(at, length)| format!("Text({at}..{})", at + length)), String::new())
        }
    };
    format!("Node({span:?}, Shape::{shape}),{inside}")
}
