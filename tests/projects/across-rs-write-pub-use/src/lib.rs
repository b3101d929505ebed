pub mod prefs;
pub mod util;
