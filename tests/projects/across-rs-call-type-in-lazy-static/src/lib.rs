use std::collections::HashMap;
lazy_static::lazy_static! {
    static ref A: HashMap<u8, u8> = { // SITE
        let m = HashMap::new(); // SITE
        m
    };
}
