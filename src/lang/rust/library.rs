//! How Rust's standard library, and the usual error crates, pass values on.

use crate::lang::library::Model;

pub fn function(name: &str) -> Option<Model> {
    let mut segments = name.rsplit('.');
    Some(match (segments.next()?, segments.next()) {
        ("Ok" | "Some" | "try!" | "dbg!", _)
        | ("Owned" | "Borrowed", Some("Cow"))
        | ("from" | "from_utf8" | "from_utf8_lossy", Some("String" | "str" | "Vec" | "Bytes" | "Cow"))
        | ("from" | "new", Some("PathBuf" | "Path" | "Utf8PathBuf" | "Utf8Path" | "OsString" | "OsStr"))
        | ("new", Some("Box" | "Arc" | "Rc" | "Mutex" | "RwLock" | "RefCell" | "Cursor")) => Model::Same,
        ("format!" | "format_args!" | "concat!" | "vec!" | "formatdoc!", _) => Model::Joins,
        ("spawn_blocking" | "block_in_place", _) => Model::Maps,
        _ => return None,
    })
}

pub fn method(name: &str) -> Option<Model> {
    Some(match name {
        "unwrap" | "expect" | "unwrap_or_default" | "unwrap_or_else" | "ok" | "ok_or" | "ok_or_else" | "or_else"
        | "map_err" | "inspect_err" | "context" | "with_context" | "wrap_err" | "wrap_err_with" | "into_diagnostic"
        | "chain_err" | "change_context" | "transpose" | "clone" | "cloned" | "to_owned" | "to_string" | "to_vec"
        | "into" | "try_into" | "as_ref" | "as_mut" | "as_deref" | "as_deref_mut" | "as_str" | "as_bytes"
        | "as_slice" | "into_bytes" | "into_owned" | "into_inner" | "borrow" | "borrow_mut" | "by_ref" | "get_ref"
        | "get_mut" | "lock" | "take" | "trim" | "trim_end" | "trim_start" | "iter" | "into_iter" | "collect"
        | "filter" | "flatten" | "as_path" | "to_path_buf" | "as_os_str" | "to_os_string" | "into_os_string"
        | "to_str" | "to_string_lossy" | "display" | "try_clone" | "into_std" => Model::Same,
        "unwrap_or" | "or" => Model::Either,
        "join" | "concat" | "with_file_name" => Model::Joins,
        "replace" | "replacen" | "to_lowercase" | "to_uppercase" => Model::Rewrites,
        "with_extension" | "with_added_extension" | "set_extension" => Model::Extends,
        "map" | "and_then" | "filter_map" | "flat_map" | "then" | "for_each" | "try_for_each" => Model::Maps,
        "push" | "push_str" | "extend" | "extend_from_slice" | "append" | "insert_str" | "set_file_name" => {
            Model::Collects
        }
        _ => return None,
    })
}
