fn read() { println!("{:?}", crate::kit::git().output()); } // SITE
