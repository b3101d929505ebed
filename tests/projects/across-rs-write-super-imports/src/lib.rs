mod disk; mod app;
