//! Where Go names a type.

use super::{read, span_of};
use crate::base::span::Span;
use crate::lang::Unreadable;

pub(super) fn mentions(text: &str) -> Result<Vec<Span>, Unreadable> {
    let tree = read(text)?;
    let (mut found, mut pending) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        if matches!(node.kind(), "qualified_type" | "type_identifier") {
            found.push(span_of(node));
        } else {
            let declared =
                node.child_by_field_name("name").filter(|_| matches!(node.kind(), "type_spec" | "type_alias"));
            pending.extend(node.named_children(&mut node.walk()).filter(|&it| Some(it) != declared));
        }
    }
    Ok(found)
}
