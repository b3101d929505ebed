use crate::git::Git;

fn decide() {
    Git::new().within("a").quiet().run(); // SITE
    Git::new().within("a").describe();
}
