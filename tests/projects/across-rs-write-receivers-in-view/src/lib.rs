mod ledger;

use std::fs;

use ledger::{Book, Dump, Format, Shelf};

pub fn close(book: Option<Book>, locked: &RwLock<Book>, books: &mut Vec<Book>, shelf: &Shelf, path: &Path) {
    let text = Format::Json.render("[]");
    book.unwrap().push(&text); // SITE
    locked.read().unwrap().push(&text); // SITE
    shelf.current.lock().unwrap().push(&text); // SITE
    shelf.books.get("today").unwrap().push(&text); // SITE
    for book in books.iter() {
        fs::write(path, book.to_vec()); // SITE
        fs::write(path, book.dump()); // SITE
        serde_json::to_writer(book.open().unwrap(), &1); // SITE
    }
}

pub fn list(books: &mut Vec<Book>, scratch: &tempfile::TempDir, text: &str) {
    let book: Book = serde_json::from_str(text).unwrap();
    books.push(&book.dump());
    book.push(&book.dump()); // SITE
    fs::write(scratch.path().join("day"), book.dump());
}
