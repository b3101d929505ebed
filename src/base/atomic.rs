//! The one place where files are written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::base::problem::{Problem, Result};

/// Replaces the file, or creates it and its folder. Whatever happens, it is either all old or all new.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|cause| {
        let help = "check the folder's permissions and the free space; the file is as it was";
        Problem::new(format!("cannot write {}: {cause}", path.display()), help)
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and its target is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // A device or a pipe, such as /dev/null, is written to and never replaced.
    if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
        return fs::File::options().append(true).open(&path)?.write_all(bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Created like any other file, it gets the user's usual permissions.
    let mut draft =
        tempfile::Builder::new().prefix(".seamlint-").make_in(folder, |draft| fs::File::create_new(draft))?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// Adds to the end of a file that others write to as well, in one call.
pub fn append(path: &Path, bytes: &[u8]) -> Result<()> {
    let appended = fs::File::options().create(true).append(true).open(path).and_then(|mut file| file.write_all(bytes));
    appended.map_err(|cause| {
        Problem::new(
            format!("cannot write {}: {cause}", path.display()),
            "check the folder's permissions and the free space",
        )
    })
}
