mod paths; mod u;
