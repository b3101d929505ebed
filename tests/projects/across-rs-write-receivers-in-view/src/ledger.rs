use std::fs::{self, File};

pub struct Book {
    path: PathBuf,
}

impl Book {
    pub fn push(&self, text: &str) {
        fs::write(&self.path, text);
    }

    pub fn open(&self) -> io::Result<File> {
        File::create(&self.path)
    }

    pub fn to_vec(&self) -> Vec<u8> {
        let mut out = std::io::BufWriter::new(Vec::new());
        serde_json::to_writer(&mut out, self);
        out.into_inner().unwrap()
    }
}

pub trait Dump {
    fn dump(&self) -> String {
        serde_json::to_string(self).unwrap()
    }
}

impl Dump for Book {}

pub enum Format {
    Json,
}

impl Format {
    pub fn render(&self, text: &str) -> String {
        let value: serde_json::Value = serde_json::from_str(text).unwrap();
        value.to_string()
    }
}

pub struct Shelf {
    pub books: HashMap<String, Book>,
    pub current: Mutex<Book>,
}
