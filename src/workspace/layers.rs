//! `extends`: the folders that a project takes rules and rule settings from.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::settings::{Role, Settings};
use crate::base::document::{Document, Location};
use crate::base::globs::Origin;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::config::Config;
use crate::files::{CONFIG_FILE, FileKind, Files};

const MOST_DEPTH: usize = 64;

/// A folder with a config: one that is extended, or the project's own.
pub struct Layer {
    /// In the tree, with no link left in it. It may lead out of the tree.
    pub folder: String,
    pub origin: Origin,
    pub config: Arc<Document>,
    /// Each of its rule files, by id.
    pub rules: BTreeMap<String, Arc<Document>>,
}

/// As [`read`], from the project's config or the one `named` in its place. Without a config there are none: a `rules`
/// folder is then somebody else's.
pub fn of(files: &dyn Files, root: &str, named: Option<Arc<Document>>, record: &mut Settings) -> Result<Vec<Layer>> {
    let Some(config) = record.read_config(files, root, named)? else {
        record.note_folders(root, &Config::parse(None)?, false);
        return Ok(Vec::new());
    };
    read(files, root, &config, record)
}

/// The layers of the project at `root`: each after those that it extends, so its own is the last.
pub fn read(files: &dyn Files, root: &str, config: &Arc<Document>, record: &mut Settings) -> Result<Vec<Layer>> {
    let top = files.git().map(|it| it.top.to_string_lossy().into_owned()).unwrap_or_default();
    let mut reader = Reader { root: absolute(&top, root), top, record, open: Vec::new(), layers: Vec::new() };
    // A config that is named on the command line may extend the one that it stands in for.
    if config.path == paths::join(root, CONFIG_FILE) {
        reader.open.push(reader.root.clone());
    }
    reader.add(files, root.to_owned(), Origin::Own, Arc::clone(config))?;
    Ok(reader.layers)
}

struct Reader<'r> {
    top: String,
    /// The project's folder. Like those in `open`, it is absolute, so that each folder has one spelling.
    root: String,
    record: &'r mut Settings,
    /// The folders whose `extends` is being read.
    open: Vec<String>,
    layers: Vec<Layer>,
}

impl Reader<'_> {
    fn add(&mut self, files: &dyn Files, folder: String, origin: Origin, document: Arc<Document>) -> Result<()> {
        let config = Config::parse(Some(&document))?;
        let rules_dir = paths::join(&folder, &config.rules_dir);
        if origin == Origin::Own {
            self.record.note_folders(&folder, &config, true);
        } else {
            self.record.note_rules_folder(rules_dir.clone());
            missing_rules_dir(files, &rules_dir, config.rules_dir_at.as_ref()).map_or(Ok(()), Err)?;
        }
        for (typed, at) in config.extends.iter().flatten() {
            let placed = |problem: Problem| Problem { at: problem.at.clone().or(Some(at.clone())), ..problem };
            self.extend(files, (&folder, &origin), typed).map_err(placed)?;
        }
        let rules = rule_files(files, &rules_dir, self.record)?;
        self.layers.push(Layer { folder, origin, config: Arc::clone(&document), rules });
        Ok(())
    }

    fn extend(&mut self, files: &dyn Files, (from, origin): (&str, &Origin), typed: &str) -> Result<()> {
        let named = paths::resolve(from, typed);
        let (files, folder) = self.locate(files, &named)?;
        let place = absolute(&self.top, &folder);
        if self.open.contains(&place) {
            let message = format!("`extends` goes round in a loop: {typed} leads back to this config");
            return Err(Problem::new(message, "remove one step of the loop"));
        }
        if self.open.len() > MOST_DEPTH {
            let message = format!("`extends` is more than {MOST_DEPTH} folders deep");
            return Err(Problem::new(message, "list the folders side by side"));
        }
        // One that is reached twice must not undo what was laid over it in between.
        if self.layers.iter().any(|it| absolute(&self.top, &it.folder) == place) {
            return Ok(());
        }
        let document = self.record.read(files, &paths::join(&folder, CONFIG_FILE), Role::Config)?;
        let document = document.ok_or_else(|| no_config(files, typed, &folder))?;
        let origin = match (paths::inside(&place, &self.root), origin) {
            (Some(prefix), _) if !prefix.is_empty() => Origin::Above(prefix.to_owned()),
            (None, Origin::Above(_)) => origin.clone(),
            _ => Origin::Policy,
        };
        self.open.push(place);
        self.add(files, folder, origin, document)?;
        self.open.pop();
        Ok(())
    }

    /// The tree that has the folder, and its real path. What git does not hold, such as an installed package, is on disk.
    fn locate<'f>(&mut self, files: &'f dyn Files, named: &str) -> Result<(&'f dyn Files, String)> {
        let real = self.record.real(files, named)?;
        match files.outside() {
            Some(disk) if matches!(files.kind(&paths::join(&real, CONFIG_FILE)), Ok(None)) => self.locate(disk, &real),
            _ => Ok((files, real)),
        }
    }
}

fn absolute(top: &str, folder: &str) -> String {
    paths::tidy(&if Path::new(folder).is_absolute() { folder.to_owned() } else { paths::join(top, folder) })
}

fn no_config(files: &dyn Files, typed: &str, folder: &str) -> Problem {
    match files.kind(folder) {
        Ok(Some(FileKind::Folder)) => Problem::new(
            format!("cannot extend {typed}: it has no {CONFIG_FILE}"),
            format!("name a folder that has one; an empty {CONFIG_FILE} is enough to share a `rules` folder"),
        ),
        _ => Problem::new(
            format!("cannot extend {typed}: there is no such folder"),
            "install or check it out, or correct the path, which starts at this file's folder; nothing is downloaded",
        ),
    }
}

/// A misspelt `rules-dir` would drop every rule in silence.
pub fn missing_rules_dir(files: &dyn Files, folder: &str, named_at: Option<&Location>) -> Option<Problem> {
    let problem = match files.kind(folder) {
        Ok(None) => Problem::new(
            format!("there is no folder {folder}"),
            "correct `rules-dir`, or create the folder with a file in it",
        ),
        Ok(Some(FileKind::File)) => Problem::new(format!("{folder} is a file"), "give `rules-dir` the folder of rules"),
        _ => return None,
    };
    Some(problem.at(named_at?.clone()))
}

fn rule_files(files: &dyn Files, folder: &str, record: &mut Settings) -> Result<BTreeMap<String, Arc<Document>>> {
    let mut rules = BTreeMap::new();
    for path in record.list(files, folder)? {
        let Some(file) = record.read(files, &path, Role::Rule)? else { continue };
        let id = paths::file_name(&path).trim_end_matches(".toml").trim_end_matches(".TOML");
        if let Some(first) = rules.insert(id.to_owned(), Arc::clone(&file)) {
            return Err(Problem::new(format!("{} is also the rule {id}", first.path), "rename one of the two files")
                .at(file.at(0..0)));
        }
    }
    Ok(rules)
}
