//! From a session's results to what is printed.

use super::Session;
use crate::base::problem::Problem;
use crate::engine::{Outcome, Request};
use crate::report::Report;

/// For a command that prints no findings.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SummaryFormat {
    #[value(alias = "pretty")]
    Text,
    Markdown,
    Json,
}

impl Session<'_> {
    pub fn show(&self, problems: &[Problem]) {
        self.console.problems(problems, &|path| self.checkout.shown(path));
    }

    pub fn report<'r>(&'r self, outcome: &'r Outcome, request: &Request) -> Report<'r> {
        let files = self
            .common
            .config
            .iter()
            .map(|file| ("config", file))
            .chain(self.common.imports.iter().map(|file| ("import", file)));
        let flags =
            files.map(|(flag, file)| format!(" --{flag} {}", crate::base::escape::shell_word(&file.to_string_lossy())));
        Report {
            outcome,
            checkout: &self.checkout,
            today: self.today,
            screen: self.console.screen,
            flags: flags.collect(),
            top_in_repository: self.top_in_repository(),
            has_named_rules: !request.rules.is_empty(),
        }
    }

    /// A CI checkout without a `.git` is known only from the runner's variables.
    fn top_in_repository(&self) -> Option<String> {
        let top = &self.checkout.top;
        if top.join(".git").exists() {
            return Some(String::new());
        }
        let checkout = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].into_iter().find_map(std::env::var_os)?;
        crate::base::paths::from_os(&dunce::canonicalize(checkout).ok()?, top)
    }
}
