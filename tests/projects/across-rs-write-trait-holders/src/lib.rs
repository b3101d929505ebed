mod disk;
mod save;
