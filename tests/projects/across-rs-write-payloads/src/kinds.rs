use crate::pages::{Note, Table};

pub enum Page { Rows(Box<Table>), Plain(Note), Empty }
