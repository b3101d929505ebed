//! Where a rule's matches are allowed: paths, symbols, or a symbol in a path.

use toml::Spanned;

use crate::base::globs::Globs;
use crate::base::problem::Result;
use crate::base::toml_file::Table;
use crate::base::wildcard::is_like;

#[derive(Clone, Default)]
pub struct Seam(Vec<Part>);

#[derive(Clone)]
struct Part {
    text: String,
    /// `None` is every file.
    files: Option<Globs>,
    /// `None` is all of the file.
    symbol: Option<String>,
}

impl Seam {
    /// `lib/exec.mjs`, `lib/exec.mjs#run` or `#run`. A bare word may be a folder or a symbol.
    pub(super) fn new(table: &Table, written: &[Spanned<String>]) -> Result<Self> {
        let mut parts = Vec::new();
        // An empty text names nothing, though as a pattern it would fit all.
        for each in written.iter().filter(|it| !it.get_ref().is_empty()) {
            let text = each.get_ref();
            let (path, symbol) =
                text.rsplit_once('#').map_or((text.as_str(), None), |(path, symbol)| (path, Some(symbol.to_owned())));
            let files = (!path.is_empty()).then(|| Globs::new(vec![table.pattern(path, each)])).transpose()?;
            parts.extend((!text.contains(['#', '/', '*'])).then(|| Part {
                text: text.clone(),
                files: None,
                symbol: Some(text.clone()),
            }));
            let from_above =
                files.iter().flat_map(|it| &it.patterns).find(|it| it.is_from_above() && path.contains('/'));
            let text = from_above.map_or_else(|| text.clone(), |it| it.origin.rebase(text));
            parts.push(Part { text, files, symbol });
        }
        Ok(Self(parts))
    }

    pub fn allows(&self, path: &str, symbol: Option<&str>) -> bool {
        // What is nested in an allowed function is allowed too.
        let is_within =
            |allowed: &String| symbol.is_some_and(|it| is_like(allowed, it) || is_like(&format!("{allowed}.*"), it));
        self.0.iter().any(|part| {
            part.files.as_ref().is_none_or(|it| it.matches(path)) && part.symbol.as_ref().is_none_or(is_within)
        })
    }

    /// Each part's files and symbol.
    pub fn parts(&self) -> impl Iterator<Item = (Option<&Globs>, Option<&str>)> {
        self.0.iter().map(|it| (it.files.as_ref(), it.symbol.as_deref()))
    }

    pub fn texts(&self) -> std::collections::BTreeSet<&str> {
        self.0.iter().map(|part| part.text.as_str()).collect()
    }
}
