mod kit;
mod read;
