mod creds;
pub use self::creds::*;
