//! Whether a rule reads a listed file. A run, `--since` and `diff` all ask here, so they cannot disagree.

use std::borrow::Cow;

use super::project::Project;
use crate::base::omission::Omission;
use crate::base::paths;
use crate::check::Check;
use crate::files::{Files, Targets, VENDOR};
use crate::lang::{self, scripts};
use crate::rule::Rule;

pub struct Source<'a> {
    /// From the project's folder.
    pub relative: &'a str,
    /// The same, ending in its language's extension if it is a script with a shebang.
    pub typed: Cow<'a, str>,
    /// Why no rule reads it as the script that it may be.
    doubt: Option<Omission>,
    /// Whether the user named this very file.
    pub is_named: bool,
    /// Whether it is in a `vendor` folder that the user did not name, nor anything inside that.
    is_vendored: bool,
}

impl<'a> Source<'a> {
    pub fn new(files: &dyn Files, project: &Project, named: &Targets, path: &'a str) -> Self {
        let relative = project.relative(path);
        let (typed, doubt) =
            match scripts::may_be_script(relative).then(|| files.start_of(path).map(|it| scripts::by_shebang(&it))) {
                Some(Some(Some(language))) => (
                    Cow::Owned(format!("{relative}.{}", language.extensions()[0])),
                    (!scripts::is_runnable(relative)).then_some(Omission::UnknownScript),
                ),
                Some(None) if scripts::is_runnable(relative) => (Cow::Borrowed(relative), Some(Omission::Unreadable)),
                _ => (Cow::Borrowed(relative), None),
            };
        let mut folders = paths::ancestors(path).filter(|it| it.len() > project.root.len());
        let vendor = relative
            .contains(VENDOR)
            .then(|| folders.by_ref().filter(|it| paths::file_name(it) == VENDOR).last())
            .flatten();
        let is_asked_for =
            |vendor: &str| paths::ancestors(path).chain([path]).any(|it| it.len() >= vendor.len() && named.names(it));
        Self {
            relative,
            typed,
            doubt,
            is_named: named.names(path),
            is_vendored: vendor.is_some_and(|it| !is_asked_for(it)),
        }
    }

    /// The path that tells the rule's matcher the file's type. For phrases, `index.cgi` is plain text.
    pub fn typed_for(&self, rule: &Rule) -> &str {
        let is_text = matches!(self.typed, Cow::Owned(_))
            && lang::extension(self.relative).is_some()
            && matches!(rule.check(), Check::Wording(_));
        if is_text { self.relative } else { &self.typed }
    }

    /// Why the rule does not read the file, as far as its path tells.
    pub fn omission(&self, rule: &Rule) -> Option<Omission> {
        self.omission_within(rule, rule.scope.leaves_out(self.relative))
    }

    /// As [`Self::omission`], with what the rule's scope says given.
    pub fn omission_within(&self, rule: &Rule, scope: Option<Omission>) -> Option<Omission> {
        if !rule.matcher().reads(self.typed_for(rule)) && rule.kind.is_some() {
            return Some(if self.doubt == Some(Omission::Unreadable) {
                scope.unwrap_or(Omission::Unreadable)
            } else {
                Omission::OtherType
            });
        }
        let is_code_rule = || rule.kind.is_some() && !rule.is_textual() && !matches!(rule.check(), Check::Wording(_));
        let is_spelled_out =
            || rule.scope.spelling_out(|segment| segment == VENDOR).any(|it| it.matches(self.relative));
        let is_governed = !matches!(rule.kind.map(|_| rule.check()), Some(Check::Imports(imports)) if !imports.governs(self.relative));
        scope
            .or((!is_governed).then_some(Omission::NotIncluded))
            .or_else(|| self.doubt.filter(|&it| it == Omission::UnknownScript && is_code_rule()))
            .or_else(|| (self.is_vendored && !is_spelled_out()).then_some(Omission::Dependencies))
            .or_else(|| {
                (scripts::has_minified_name(self.relative) && !self.is_asked_for(rule)).then_some(Omission::Minified)
            })
    }

    /// Why the rule does not read the file, given what is in it. `guess` says why it is not code that a person wrote.
    pub fn omission_by_content(
        &self,
        rule: &Rule,
        guess: Option<Omission>,
        is_binary: impl FnOnce() -> bool,
    ) -> Option<Omission> {
        if rule.is_textual() {
            return (is_binary() && !rule.matcher().bans_path(self.relative)).then_some(Omission::Binary);
        }
        guess.filter(|&it| it != Omission::Minified || !self.is_asked_for(rule))
    }

    /// Whether the user or the rule's `include` names the file, or asks for minified files as such.
    fn is_asked_for(&self, rule: &Rule) -> bool {
        let names_it = |segment: &str| segment == paths::file_name(self.relative) || segment.contains(".min.");
        self.is_named || rule.is_textual() || rule.scope.spelling_out(names_it).any(|it| it.matches(self.relative))
    }
}
