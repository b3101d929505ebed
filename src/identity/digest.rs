//! What is stored in place of code that is a secret.

use sha2::{Digest, Sha256};

use super::Identity;

const PREFIX: &str = "sha256:";

pub fn is_digest(code: &str) -> bool {
    code.strip_prefix(PREFIX).is_some_and(|hex| hex.len() == 64 && hex.bytes().all(|it| it.is_ascii_hexdigit()))
}

fn digest(code: &str) -> String {
    if is_digest(code) {
        return code.to_owned();
    }
    Sha256::digest(code).iter().fold(PREFIX.to_owned(), |text, byte| format!("{text}{byte:02x}"))
}

impl Identity {
    /// The same site, with a digest for its code. Applying it twice changes nothing.
    pub fn concealed(&self) -> Self {
        Self { code: digest(&self.code), via: self.via.as_deref().map(digest), ..self.clone() }
    }
}
