use crate::disk::{Disk, Memory};
use std::{collections::HashMap, sync::{Arc, Mutex}};
pub struct Shared(pub Arc<Mutex<Disk>>);
pub struct Both<F: Fn(u8)>(pub HashMap<u8, F>, #[allow(unused)] pub(crate) Memory, pub(crate) Disk,);
