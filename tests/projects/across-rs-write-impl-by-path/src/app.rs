mod quit;
mod save;
pub struct App { pub disk: crate::disk::Disk }
