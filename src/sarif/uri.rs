//! From a report's URIs to paths of the tree.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::log::{Artifact, ArtifactLocation};
use crate::base::paths;
use crate::files::Checkout;

const MOST_BASES: usize = 16;

pub(super) struct Locator<'a> {
    pub checkout: &'a Checkout,
    bases: HashMap<String, ArtifactLocation>,
    artifacts: Vec<Artifact>,
    /// Where a relative URI may start, the likeliest first.
    folders: Vec<PathBuf>,
    known: HashMap<ArtifactLocation, Option<Result<String, String>>>,
}

impl<'a> Locator<'a> {
    pub fn new(checkout: &'a Checkout, bases: HashMap<String, ArtifactLocation>, artifacts: Vec<Artifact>) -> Self {
        let folders = vec![checkout.working_folder.clone(), checkout.top.join(&checkout.root), checkout.top.clone()];
        Self { checkout, bases, artifacts, folders, known: HashMap::new() }
    }

    /// Puts first the folder in which most of the report's paths exist. Says so if another folder has them all too.
    pub fn choose_folder<'l>(&mut self, locations: impl Iterator<Item = &'l ArtifactLocation>) -> Option<String> {
        if self.folders.iter().all(|it| *it == self.checkout.working_folder) {
            return None;
        }
        let uris: BTreeSet<_> = locations.filter_map(|it| self.whole_uri(self.named(it)?)).collect();
        let existing = |folder: &PathBuf| -> Vec<_> {
            uris.iter()
                .filter_map(|uri| {
                    self.candidates(uri, std::slice::from_ref(folder)).into_iter().find(|it| self.exists(it))
                })
                .collect()
        };
        let mut ranked: Vec<_> = self.folders.iter().map(|folder| (existing(folder), folder.clone())).collect();
        ranked.sort_by_key(|(found, _)| std::cmp::Reverse(found.len()));
        let (best, _) = ranked.first()?;
        let mut rivals =
            ranked.iter().filter(|(other, _)| other.len() == best.len()).flat_map(|(other, _)| best.iter().zip(other));
        let shown = |path| self.checkout.shown(path);
        let doubt = rivals
            .find(|(one, other)| one != other)
            .map(|(one, other)| format!("fit two folders: it is taken to mean {}, not {}", shown(one), shown(other)));
        self.folders = ranked.into_iter().map(|(_, folder)| folder).collect();
        doubt
    }

    fn named<'l>(&'l self, location: &'l ArtifactLocation) -> Option<&'l ArtifactLocation> {
        let listed = || self.artifacts.get(usize::try_from(location.index?).ok()?)?.location.as_ref();
        if location.uri.is_some() { Some(location) } else { listed() }
    }

    fn exists(&self, path: &str) -> bool {
        matches!(self.checkout.files.kind(path), Ok(Some(_)))
    }

    /// `None` if it names no file. The error is a URI outside the root, which is never opened.
    pub fn path(&mut self, location: &ArtifactLocation) -> Option<Result<String, String>> {
        if let Some(known) = self.known.get(location) {
            return known.clone();
        }
        let path = self.named(location).and_then(|it| self.whole_uri(it)).map(|uri| self.in_tree(&uri).ok_or(uri));
        self.known.insert(location.clone(), path.clone());
        path
    }

    /// A base that the report does not define, such as `%SRCROOT%`, leaves the URI relative.
    fn whole_uri(&self, location: &ArtifactLocation) -> Option<String> {
        let mut uri = location.uri.clone().filter(|uri| !uri.is_empty())?;
        let bases = std::iter::successors(Some(location), |it| self.bases.get(it.uri_base_id.as_ref()?));
        for base in bases.skip(1).take(MOST_BASES).filter_map(|base| base.uri.as_deref()) {
            if !uri.starts_with('/') && !uri.contains(":/") {
                uri = format!("{}/{uri}", base.trim_end_matches('/'));
            }
        }
        Some(uri)
    }

    pub fn in_tree(&self, uri: &str) -> Option<String> {
        let inside = self.candidates(uri, &self.folders);
        inside.iter().find(|path| self.exists(path)).or(inside.first()).cloned()
    }

    /// The paths inside the root that the URI may mean.
    fn candidates(&self, uri: &str, folders: &[PathBuf]) -> Vec<String> {
        let local = match uri.strip_prefix("file:") {
            Some(rest) => rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest),
            None if uri.contains("://") => return Vec::new(),
            None => uri,
        };
        // Some tools do not encode their paths, so one that exists as it is written is taken so.
        let spellings = [percent_decode_str(local).decode_utf8_lossy().replace('\\', "/"), local.to_owned()];
        let candidates = spellings
            .iter()
            .flat_map(|path| folders.iter().map(|folder| folder.join(without_slash_before_drive(path))));
        let inside = candidates.filter_map(|path: PathBuf| self.checkout.path_of(&path).ok());
        inside
            .filter(|path| paths::inside(&self.checkout.root, path).is_some_and(|relative| !relative.is_empty()))
            .collect()
    }
}

/// `/C:/a` is `C:/a`, where there are drives.
fn without_slash_before_drive(path: &str) -> &Path {
    Path::new(if cfg!(windows) && path.as_bytes().get(2) == Some(&b':') { path.trim_start_matches('/') } else { path })
}
