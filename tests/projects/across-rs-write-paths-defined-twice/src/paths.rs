#[cfg(not(debug_assertions))]
pub fn state() -> PathBuf { home().join("state.json") }
#[cfg(debug_assertions)]
pub fn state() -> PathBuf { std::env::temp_dir().join("state.json") }
#[cfg(debug_assertions)]
pub fn prefs() -> PathBuf { std::env::temp_dir().join("prefs.json") }
#[cfg(not(debug_assertions))]
pub fn prefs() -> PathBuf { home().join("prefs.json") }
