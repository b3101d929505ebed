mod disk;
mod app;
