mod kit;
mod status;
mod unpack;
