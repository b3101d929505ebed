use crate::ui;
pub fn connect() {
    let pass = std::env::var("SMTP_PASSWORD").unwrap_or_default();
    ui::warn("connecting");
    ui::size(&pass);
    ui::warn(format!("login failed with {pass}")); // SITE
}
