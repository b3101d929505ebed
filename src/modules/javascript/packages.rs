//! Each `package.json`, and the packages of the tree that an install would link beside it.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::Event;
use serde_json::Value;

use crate::base::document::Document;
use crate::base::memo::Memo;
use crate::base::paths;
use crate::base::wildcard::{expand_braces, is_like, too_many_alternatives};
use crate::files::{FileKind, View};
use crate::modules::{Gap, Seen};

const MANIFEST: &str = "package.json";
const LERNA: &str = "lerna.json";
const PNPM: &str = "pnpm-workspace.yaml";
const RUSH: &str = "rush.json";

pub(super) struct Package {
    pub folder: String,
    pub dependencies: FxHashSet<String>,
    /// The folder of each package of its workspace, and of each `file:` dependency, by name.
    pub links: FxHashMap<String, String>,
}

pub(super) struct Packages {
    view: Arc<View>,
    known: Memo<String, Seen<Option<Arc<Package>>>>,
}

impl Packages {
    pub fn new(view: &Arc<View>) -> Self {
        Self { view: Arc::clone(view), known: Memo::default() }
    }

    /// Nearest first.
    pub fn above(&self, folder: &str) -> Seen<Vec<Arc<Package>>> {
        paths::upward(folder).filter_map(|it| self.at(it).transpose()).collect()
    }

    pub fn at(&self, folder: &str) -> Seen<Option<Arc<Package>>> {
        self.known.get(folder, || {
            [MANIFEST, PNPM, RUSH]
                .iter()
                .any(|it| self.view.has(folder, it))
                .then(|| self.read(folder).map(Arc::new))
                .transpose()
        })
    }

    fn document(&self, folder: &str, name: &str) -> Seen<Option<Arc<Document>>> {
        let path = paths::join(folder, name);
        self.view.manifest(&path).map_err(|problem| Gap::of(&path, problem))
    }

    fn json(&self, folder: &str, name: &str) -> Seen<Value> {
        let Some(document) = self.document(folder, name)?.filter(|it| !it.text.trim().is_empty()) else {
            return Ok(Value::Null);
        };
        let mut text = Cow::from(&document.text);
        // What it cannot strip is no JSON either, and is reported as that.
        if name == RUSH {
            json_strip_comments::strip(text.to_mut()).ok();
        }
        serde_json::from_str(&text).map_err(|error| {
            let cause = format!("not valid JSON: {}", error.to_string().split(" at line ").next().unwrap_or_default());
            Gap::in_manifest(document.at(document.line(error.line()).unwrap_or(0..0)), cause)
        })
    }

    fn read(&self, folder: &str) -> Seen<Package> {
        let json = self.json(folder, MANIFEST)?;
        let listed = json["workspaces"].as_array().or(json["workspaces"]["packages"].as_array());
        let mut patterns: Vec<_> = listed.into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect();
        patterns.extend(self.document(folder, PNPM)?.map(|it| pnpm_patterns(&it)).transpose()?.unwrap_or_default());
        let rush = self.json(folder, RUSH)?;
        let projects = rush["projects"].as_array().into_iter().flatten();
        patterns.extend(projects.filter_map(|it| it["projectFolder"].as_str()).map(str::to_owned));
        // Lerna has its own list only if the package manager has none.
        if patterns.is_empty() && self.view.has(folder, LERNA) {
            let (lerna, usual) = (self.json(folder, LERNA)?, vec![Value::from("packages/*")]);
            patterns.extend(
                lerna["packages"].as_array().unwrap_or(&usual).iter().filter_map(Value::as_str).map(str::to_owned),
            );
        }
        let expanded: Option<Vec<_>> = patterns.iter().map(|it| expand_braces(it)).collect();
        let expanded = expanded.ok_or_else(|| Gap::of(&paths::join(folder, MANIFEST), too_many_alternatives()))?;
        let (left_out, taken): (Vec<_>, Vec<_>) = expanded.into_iter().flatten().partition(|it| it.starts_with('!'));
        let left_out: FxHashSet<_> = left_out.iter().flat_map(|it| self.folders(folder, &it[1..])).collect();
        let mut links = FxHashMap::default();
        for member in taken.iter().flat_map(|it| self.folders(folder, it)).filter(|it| !left_out.contains(it)) {
            if let Some(name) = self.json(&member, MANIFEST)?["name"].as_str() {
                links.entry(name.to_owned()).or_insert(member);
            }
        }
        let sections =
            json.as_object().into_iter().flatten().filter(|(key, _)| key.to_lowercase().ends_with("dependencies"));
        let named: Vec<_> = sections.filter_map(|(_, it)| it.as_object()).flatten().collect();
        for (name, version) in &named {
            let local = ["file:", "link:", "portal:", "workspace:"]
                .into_iter()
                .find_map(|it| version.as_str()?.strip_prefix(it));
            // pnpm's `"kit": "workspace:@acme/kit@*"`.
            let renamed = local.and_then(|it| it.rsplit_once('@')).and_then(|(own, _)| {
                let above = self.above(paths::parent(folder)).ok().filter(|_| !folder.is_empty()).unwrap_or_default();
                links.get(own).or_else(|| above.iter().find_map(|it| it.links.get(own))).cloned()
            });
            let local = local
                .filter(|it| !it.is_empty())
                .map(|it| paths::tidy(&paths::join(folder, it)))
                .filter(|it| self.view.kind(it) == Some(FileKind::Folder));
            links.extend(renamed.or(local).map(|it| ((*name).clone(), it)));
        }
        Ok(Package {
            folder: folder.to_owned(),
            dependencies: named.into_iter().map(|it| it.0.clone()).collect(),
            links,
        })
    }

    /// The folders that fit a pattern such as `packages/*` or `apps/**`.
    fn folders(&self, start: &str, pattern: &str) -> Vec<String> {
        let step = |folder: &String, name: &str| match name {
            "**" => self.view.folders(folder, &|_| true),
            ".." => vec![paths::parent(folder).to_owned()],
            _ => self
                .view
                .list(folder, FileKind::Folder)
                .into_iter()
                .filter(|it| is_like(name, paths::file_name(it)))
                .collect(),
        };
        paths::tidy(pattern).split_terminator('/').fold(vec![start.to_owned()], |folders, name| {
            folders
                .iter()
                .flat_map(|it| step(it, name))
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect()
        })
    }
}

/// The list under `packages`.
fn pnpm_patterns(document: &Arc<Document>) -> Seen<Vec<String>> {
    let (mut patterns, mut depth, mut is_wanted) = (Vec::new(), 0_usize, false);
    for next in saphyr_parser::Parser::new_from_str(&document.text) {
        let fault = |error: saphyr_parser::ScanError| {
            Gap::in_manifest(
                document.at(document.line(error.marker().line()).unwrap_or(0..0)),
                format!("not valid YAML: {}", error.info()),
            )
        };
        match next.map_err(fault)?.0 {
            Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
            Event::MappingEnd | Event::SequenceEnd => depth = depth.saturating_sub(1),
            Event::Scalar(text, ..) if depth == 1 => is_wanted = text == "packages",
            Event::Scalar(text, ..) if is_wanted => patterns.push(text.into_owned()),
            _ => {}
        }
    }
    Ok(patterns)
}
