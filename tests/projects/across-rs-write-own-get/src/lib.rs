mod db; mod app;
