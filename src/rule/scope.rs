//! Which files a rule reads.

use super::seam::Seam;
use super::spec::Settings;
use crate::base::globs::Globs;
use crate::base::problem::Result;
use crate::base::toml_file::Table;
use crate::lang::is_test_path;

#[derive(Clone, Default)]
pub struct Scope {
    pub needs_include: bool,
    pub include: Option<Globs>,
    pub exclude: Globs,
    pub skips_tests: bool,
    pub seam: Seam,
}

impl Scope {
    pub(super) fn new(file: (&Table, &Settings), config: (&Table, &Settings)) -> Result<Self> {
        let globs = |pick: fn(&Settings) -> Option<&Vec<_>>| {
            [config, file].into_iter().find_map(|(table, settings)| Some(table.globs(pick(settings)?))).transpose()
        };
        Ok(Self {
            needs_include: false,
            seam: [config, file]
                .into_iter()
                .find_map(|(table, it)| Some(Seam::new(table, it.seam.as_ref()?)))
                .transpose()?
                .unwrap_or_default(),
            include: globs(|settings| settings.include.as_ref())?,
            exclude: globs(|settings| settings.exclude.as_ref())?.unwrap_or_default(),
            skips_tests: config.1.skip_tests.or(file.1.skip_tests).unwrap_or(false),
        })
    }

    /// Why the rule leaves `path` out, if it does.
    pub fn leaves_out(&self, path: &str) -> Option<&'static str> {
        if self.include.as_ref().is_some_and(|include| !include.matches(path)) {
            Some("outside the rule's `include`")
        } else if self.exclude.matches(path) {
            Some("named by the rule's `exclude`")
        } else if self.skips_tests && is_test_path(path) {
            Some("a test, which the rule skips")
        } else {
            None
        }
    }
}
