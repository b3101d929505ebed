mod core;
mod settings;
