mod sheet;
use sheet::Sheet;

pub struct Page(String);

impl Page {
    pub fn render(&self) -> String {
        self.0.clone()
    }

    pub fn path(&self) -> String {
        "page".to_owned()
    }
}

pub fn save(path: &str, sheet: &Sheet, page: &Page) {
    std::fs::write(path, sheet.render()); // SITE
    std::fs::write(path, page.render());
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("sheet"), sheet.render());
}
