//! `.gitignore` files, read as git reads them: as bytes, and with no `{a,b}`.

use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::{Pattern, wildmatch};
use std::sync::Arc;

use crate::base::paths;

/// The files in force, innermost first.
pub struct Ignores {
    folder: String,
    patterns: Vec<Pattern>,
    outer: Option<Arc<Ignores>>,
}

impl Ignores {
    pub fn new(folder: &str, bytes: &[u8], outer: Option<&Arc<Self>>) -> Arc<Self> {
        // Git drops UTF-8's byte order mark alone, and ends a line at a NUL, so UTF-16 names next to nothing.
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        let lines = bytes
            .split(|&byte| byte == b'\n')
            .filter_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == 0).next());
        let cleaned: Vec<u8> = lines.flat_map(|line| [b"\n", line]).flatten().copied().collect();
        let patterns = gix_ignore::parse(&cleaned, false).map(|(pattern, ..)| pattern).collect();
        Arc::new(Self { folder: folder.to_owned(), patterns, outer: outer.cloned() })
    }

    pub fn hide(&self, path: &str, is_folder: bool) -> bool {
        let last_match = |ignores: &Self| {
            let relative = paths::inside(&ignores.folder, path)?;
            let name_start = relative.rfind('/').map(|slash| slash + 1);
            let fits = |it: &&Pattern| {
                it.matches_repo_relative_path(
                    relative.into(),
                    name_start,
                    Some(is_folder),
                    Case::Sensitive,
                    wildmatch::Mode::NO_MATCH_SLASH_LITERAL,
                )
            };
            ignores.patterns.iter().rfind(fits).map(|pattern| !pattern.is_negative())
        };
        std::iter::successors(Some(self), |it| it.outer.as_deref()).find_map(last_match).unwrap_or(false)
    }
}
