//! The manifest that a Cargo script has at its top, between two lines of dashes.

use crate::base::span::Span;
use crate::lang::respelling::Respelling;

/// The script with that blanked; `None` if it has none, or one that never ends.
pub fn blanked(text: &str) -> Option<String> {
    let mut end = if text.starts_with("#!/") { text.find('\n')? } else { 0 };
    let mut lines = text[end..].split_inclusive('\n').map(|line| {
        end += line.len();
        (line.trim_end(), end)
    });
    let (first, _) = lines.find(|(line, _)| !line.is_empty())?;
    // It may name its tool: `--- cargo`.
    let fence = Some(&first[..first.len() - first.trim_start_matches('-').len()]).filter(|it| it.len() >= 3)?;
    let (_, end) = lines.find(|(line, _)| *line == fence)?;
    let mut code = Respelling::of(text);
    code.blank(Span::new(0, end));
    code.finish()
}
