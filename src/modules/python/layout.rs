//! The source folders that a Python project's manifests name.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use toml::Value;

use crate::base::document::Document;
use crate::base::paths;
use crate::modules::{Seen, parse_toml};

/// Where in `[tool]` each build tool and test runner has them. A `*` is every item of a list.
const KEYS: [&str; 8] = [
    "setuptools.packages.find.where.*",
    "setuptools.package-dir.",
    "poetry.packages.*.from",
    "hatch.build.targets.wheel.packages.*",
    "pdm.build.package-dir",
    "maturin.python-source",
    "uv.build-backend.module-root",
    "pytest.ini_options.pythonpath.*",
];

/// `package_dir={"": "lib"}` in a setup.py, and `package_dir = =lib` in a setup.cfg.
static PACKAGE_DIR: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"package_dir\s*=\s*(?:\{\s*(?:""|'')\s*:\s*["']|=\s*)([\w./-]+)"#).ok());

pub(super) fn roots(manifest: &Arc<Document>) -> Seen<Vec<String>> {
    if !manifest.path.ends_with(".toml") {
        return Ok(PACKAGE_DIR
            .iter()
            .flat_map(|it| it.captures_iter(&manifest.text))
            .map(|it| it[1].to_owned())
            .collect());
    }
    let words = ["where", "package-dir", "packages", "python-source", "module-root", "pythonpath"];
    if !words.iter().any(|it| manifest.text.contains(it)) {
        return Ok(Vec::new());
    }
    let table = parse_toml(manifest)?;
    let mut roots = Vec::new();
    for key in KEYS {
        let values = key.split('.').fold(Vec::from_iter(table.get("tool")), |values, name| {
            values
                .into_iter()
                .flat_map(|value| match (value, name) {
                    (Value::Array(items), "*") => items.iter().collect(),
                    (_, "*") => vec![value],
                    _ => Vec::from_iter(value.get(name)),
                })
                .collect()
        });
        // Hatch names the packages themselves.
        let folder = |it| if key.starts_with("hatch") { paths::parent(it) } else { it };
        roots.extend(values.into_iter().filter_map(Value::as_str).map(|it| folder(it).to_owned()));
    }
    Ok(roots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_names_its_source_folder() {
        let table = [
            ("pyproject.toml", "[tool.setuptools.packages.find]\nwhere = ['lib']", "lib"),
            ("pyproject.toml", "[tool.setuptools]\npackage-dir = { '' = 'lib' }", "lib"),
            ("pyproject.toml", "[tool.poetry]\npackages = [{ include = 'a', from = 'lib' }]", "lib"),
            ("pyproject.toml", "[tool.hatch.build.targets.wheel]\npackages = ['lib/a']", "lib"),
            ("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = 'lib'", "lib"),
            ("pyproject.toml", "name = {{ a template }}", ""),
            ("setup.py", "setup(package_dir={'': 'lib'})", "lib"),
            ("setup.cfg", "[options]\npackage_dir =\n    = lib", "lib"),
        ];
        for (name, text, expected) in table {
            assert_eq!(roots(&Document::new(name, text)).unwrap().join(" "), expected, "{text}");
        }
    }
}
