mod disk;
mod near;
