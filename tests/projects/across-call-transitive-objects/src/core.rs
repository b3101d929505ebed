fn start() { crate::settings::Settings::default(); } // SITE
