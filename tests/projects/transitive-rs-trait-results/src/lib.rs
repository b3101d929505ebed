mod clock; mod core;
