//! From a report's URIs to paths of the tree.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::log::{Artifact, ArtifactLocation};
use crate::base::paths;
use crate::files::Checkout;

const MOST_BASES: usize = 16;

pub(super) struct Locator<'a> {
    pub checkout: &'a Checkout,
    pub bases: HashMap<String, ArtifactLocation>,
    pub artifacts: Vec<Artifact>,
    pub known: HashMap<ArtifactLocation, Option<Result<String, String>>>,
}

impl Locator<'_> {
    /// `None` if it names no file. The error is a URI outside the root, which is never opened.
    pub fn path(&mut self, location: &ArtifactLocation) -> Option<Result<String, String>> {
        if let Some(known) = self.known.get(location) {
            return known.clone();
        }
        let listed = || self.artifacts.get(usize::try_from(location.index?).ok()?)?.location.as_ref();
        let named = if location.uri.is_some() { Some(location) } else { listed() };
        let path = named.and_then(|it| self.whole_uri(it)).map(|uri| self.in_tree(&uri).ok_or(uri));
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
        let local = match uri.strip_prefix("file:") {
            Some(rest) => rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest),
            None if uri.contains("://") => return None,
            None => uri,
        };
        // Some tools do not encode their paths, so one that exists as it is written is taken so.
        let spellings = [percent_decode_str(local).decode_utf8_lossy().replace('\\', "/"), local.to_owned()];
        let root = self.checkout.top.join(&self.checkout.root);
        let folders = [&root, &self.checkout.working_folder, &self.checkout.top];
        let candidates =
            spellings.iter().flat_map(|path| folders.map(|folder| folder.join(without_slash_before_drive(path))));
        let inside = candidates.filter_map(|path: PathBuf| self.checkout.path_of(&path).ok());
        let inside: Vec<_> = inside
            .filter(|path| paths::inside(&self.checkout.root, path).is_some_and(|relative| !relative.is_empty()))
            .collect();
        inside.iter().find(|path| matches!(self.checkout.files.kind(path), Ok(Some(_)))).or(inside.first()).cloned()
    }
}

/// `/C:/a` is `C:/a`, where there are drives.
fn without_slash_before_drive(path: &str) -> &Path {
    Path::new(if cfg!(windows) && path.as_bytes().get(2) == Some(&b':') { path.trim_start_matches('/') } else { path })
}
