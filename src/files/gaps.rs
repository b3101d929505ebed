//! What git holds and the tree does not show: files outside a sparse checkout, and submodules that are not there.

use super::{FileKind, Files};
use crate::base::omission::Omission;
use crate::base::paths;
use crate::base::problem::Result;

/// Why a path that is missing, or is an empty folder, is only out of sight.
pub fn at(files: &dyn Files, path: &str) -> Result<Option<Omission>> {
    let is_sparse =
        |index: &super::Index| index.within(path).iter().chain(index.submodule_at(path)).any(|it| it.is_sparse);
    let nearest = || {
        std::iter::successors(Some(path), |it| Some(it.rsplit_once('/')?.0))
            .find(|it| !matches!(files.kind(it), Ok(None)))
    };
    Ok(match nearest() {
        Some(folder) if is_missing_submodule(files, folder) => Some(Omission::MissingSubmodule),
        _ => files.sparse_index()?.is_some_and(is_sparse).then_some(Omission::Sparse),
    })
}

/// What a sparse checkout has left out of a folder that has these entries.
pub fn in_folder(files: &dyn Files, folder: &str, entries: &[(String, FileKind)]) -> Result<Vec<(String, FileKind)>> {
    let Some(index) = files.sparse_index()? else { return Ok(Vec::new()) };
    let present: std::collections::HashSet<_> = entries.iter().map(|(name, _)| name).collect();
    let mut absent = index.children(folder);
    absent.retain(|(name, _)| {
        !present.contains(name) && index.within(&paths::join(folder, name)).iter().any(|it| it.is_sparse)
    });
    Ok(absent)
}

/// `.gitmodules` tells even where git cannot: in an archive, or inside another submodule.
pub fn is_missing_submodule(files: &dyn Files, folder: &str) -> bool {
    let is_declared_in = |above: &str| {
        let declared = files.document(&paths::join(above, ".gitmodules")).ok().flatten();
        let mut settings = declared.iter().flat_map(|it| it.text.lines()).filter_map(|line| line.split_once('='));
        settings
            .any(|(key, value)| key.trim() == "path" && paths::join(above, value.trim().trim_matches('"')) == folder)
    };
    matches!(files.kind(folder), Ok(Some(FileKind::Folder)))
        && files.list(folder).is_ok_and(|entries| entries.iter().all(|(name, _)| name == ".git"))
        && (paths::ancestors(folder).any(is_declared_in)
            || files.index().and_then(|it| it.get(folder)).is_some_and(|it| it.kind == FileKind::Folder))
}
