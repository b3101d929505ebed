mod by_builder;
mod by_type;
mod prelude;
