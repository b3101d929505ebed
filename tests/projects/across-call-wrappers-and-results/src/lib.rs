mod app;
mod kit;
