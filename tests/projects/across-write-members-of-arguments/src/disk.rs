use std::fs::File;

pub struct Lock {
    file: File,
}

impl Lock {
    pub fn file(&self) -> &File {
        &self.file
    }
}

pub struct Folder;

impl Folder {
    pub fn create(&self, path: &str) -> std::io::Result<Lock> {
        Ok(Lock { file: File::create(path)? })
    }
}

pub enum Format {
    Json,
}

impl Format {
    pub fn render(&self, state: &u32) -> String {
        serde_json::to_string(state).unwrap()
    }
}
