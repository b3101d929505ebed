pub type Fallible<T> = Result<T, Fault>;

pub struct Sheet(Vec<u32>);

impl Sheet {
    pub fn parse(text: &str) -> Fallible<Self> { decode(text) }
    pub fn find(text: &str) -> Result<(Sheet, PathBuf), Fault> { search(text) }
    pub fn all(text: &str) -> Vec<Sheet> { list(text) }
    pub fn concat(&self) -> String { self.render() }
    pub fn render(&self) -> String { serde_json::to_string(&self.0).unwrap() }
}

pub fn prefs() -> PathBuf { home().join("prefs.json") }
