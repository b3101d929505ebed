pub trait At<T> {
    fn at(self, what: &str) -> Result<T, String>;
}

impl<T, E: std::fmt::Display> At<T> for Result<T, E> {
    fn at(self, what: &str) -> Result<T, String> {
        self.map_err(|error| format!("{what}: {error}"))
    }
}
