//! The gate, as a library call.

use std::path::Path;

use crate::base::problem::Problem;
use crate::check::phrase::Persona;
use crate::files::Checkout;
use crate::gate::{self, Objection, Rules};

/// Checks outbound messages, as `seamlint gate` does.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// let gate = seamlint::Gate::open_as(folder.path(), Some("alex"), &["alex-research"])?;
/// let objections = gate.check("The charts came from alex-research.", &[])?;
/// assert_eq!(objections[0].phrase.as_deref(), Some("alex-research"));
/// assert!(gate.check("Yes, I am an AI.", &[])?.is_empty());
/// # Ok::<(), seamlint::Error>(())
/// ```
pub struct Gate {
    rules: Rules,
    persona: Persona,
}

/// Why a message could not be checked. It is no verdict, so do not send the message.
#[derive(Debug)]
pub struct Error(Problem);

impl Gate {
    /// Reads the config, rules and peers of the project that `folder` is in. Open it again to see changes to them.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_as(folder, None, &[])
    }

    /// As [`Self::open`], with another first name and more peers than the config has.
    pub fn open_as(folder: impl AsRef<Path>, first_name: Option<&str>, peers: &[&str]) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let folder =
            dunce::canonicalize(folder).map_err(|cause| Error(Problem::unreadable(folder.display(), &cause)))?;
        let checkout = Checkout::around(&folder, &[]).map_err(Error)?;
        let persona = Persona { first_name: first_name.map(str::to_owned), peers: owned(peers) };
        Ok(Self { rules: Rules::load(&checkout, None).map_err(Error)?, persona })
    }

    /// What is wrong with the message; nothing if it may be sent. With no recipients, every rule applies.
    pub fn check(&self, message: &str, recipients: &[&str]) -> Result<Vec<Objection>, Error> {
        gate::check(&self.rules, &self.persona, message, &owned(recipients)).map_err(Error)
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}
