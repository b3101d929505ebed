mod model; mod io; mod u;
