mod db;
mod shop;
