fn put(path: &str, text: &str) {
    std::fs::write(path, text).unwrap();
}

pub mod logged {
    pub fn put(path: &str, text: &str) {
        super::put(path, text)
    }

    pub mod deeper {
        pub fn put(path: &str, text: &str) {
            super::super::put(path, text)
        }
    }
}

pub mod typed {
    pub struct Disk;

    impl Disk {
        pub fn store(path: &str, text: &str) {
            super::put(path, text)
        }
    }
}

pub mod renamed {
    use super::put as inner;

    pub fn put(path: &str, text: &str) {
        inner(path, text)
    }
}

pub fn keep(path: &str, state: &State) {
    let text = serde_json::to_string(state).unwrap();
    logged::put(path, &text); // SITE
    logged::deeper::put(path, &text); // SITE
    typed::Disk::store(path, &text); // SITE
    renamed::put(path, &text); // SITE
}

