mod app;
mod disk;
