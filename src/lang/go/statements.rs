//! Statements, declarations and imports.

use tree_sitter::Node as Syntax;

use super::{Lowering, children, fields, span_of};
use crate::identity::handler;
use crate::lang::builder::Visibility;
use crate::lang::facts::{Node, NodeId};

impl<'a> Lowering<'a> {
    pub(super) fn statement(&mut self, syntax: Syntax) -> NodeId {
        let span = span_of(syntax);
        match syntax.kind() {
            "type_declaration" | "package_clause" => self.facts.nothing(),
            "import_spec" => {
                self.facts.facts.imports.push(span);
                self.import(syntax)
            }
            "function_declaration" | "method_declaration" => self.function_declaration(syntax),
            "var_spec" | "const_spec" => self.variables(syntax),
            "short_var_declaration" | "assignment_statement" | "range_clause" | "receive_statement" => {
                self.assignment(syntax)
            }
            "block" => self.scoped(syntax, Self::each),
            "statement_list" | "labeled_statement" => {
                let steps = self.each(syntax);
                self.facts.block(span, &steps)
            }
            "if_statement" => self.scoped(syntax, |this, syntax| {
                this.note_handler(syntax);
                let [first, test, then, otherwise] =
                    ["initializer", "condition", "consequence", "alternative"].map(|name| this.field(syntax, name));
                vec![first, this.facts.conditional(span, test, then, Some(otherwise))]
            }),
            "for_statement" => {
                let body = self.scoped(syntax, Self::each);
                self.facts.add(span, Node::Loop(body))
            }
            "expression_switch_statement" | "type_switch_statement" | "select_statement" => {
                self.scoped(syntax, Self::switch)
            }
            "return_statement" => {
                let mut values = self.each(syntax);
                if values.is_empty() {
                    let results: Vec<_> =
                        self.named_results.iter().map(|name| self.facts.variable(span, name)).collect();
                    values.push(if let [only] = results[..] { only } else { self.facts.list(span, &results) });
                }
                let value = self.facts.block(span, &values);
                self.facts.add(span, Node::Return(value))
            }
            // A deferred call runs later, as a callback does.
            "defer_statement" => {
                let id = self.facts.open_function(span, None, false);
                let steps = self.each(syntax);
                self.facts.close_function(id, &steps)
            }
            _ => self.expression(syntax),
        }
    }

    fn scoped(&mut self, syntax: Syntax, lower: impl FnOnce(&mut Self, Syntax) -> Vec<NodeId>) -> NodeId {
        self.facts.open_scope();
        let steps = lower(self, syntax);
        self.facts.close_scope();
        self.facts.block(span_of(syntax), &steps)
    }

    /// An empty `if err != nil`.
    fn note_handler(&mut self, branch: Syntax) {
        let sides =
            self.field_source(branch, "condition").split_once("!=").map(|(left, right)| (left.trim(), right.trim()));
        let tested =
            sides.and_then(|(left, right)| (right == "nil").then_some(left).or((left == "nil").then_some(right)));
        let is_error =
            |name: &str| name.rsplit('.').next().is_some_and(|it| it.to_lowercase().contains("err") || it == "e");
        if tested.is_some_and(|name| is_error(name) && !name.contains(' '))
            && let Some(body) = branch.child_by_field_name("consequence").filter(|&body| children(body).is_empty())
        {
            let span = span_of(branch).to(span_of(body));
            let earlier = std::iter::successors(branch.prev_named_sibling(), Syntax::prev_named_sibling)
                .find(|it| !it.is_extra());
            let guarded = earlier
                .filter(|_| branch.child_by_field_name("initializer").is_none())
                .map_or("", |it| self.source(it));
            self.facts.empty_handler(span, handler::error_check(guarded, span.of(self.text)), true);
        }
    }

    fn switch(&mut self, switch: Syntax) -> Vec<NodeId> {
        let (cases, head): (Vec<_>, Vec<_>) = children(switch).into_iter().partition(|it| it.kind().ends_with("_case"));
        let mut steps: Vec<_> = head.into_iter().map(|part| self.statement(part)).collect();
        if let Some(alias) = switch.child_by_field_name("alias")
            && let Some(value) = steps.pop()
        {
            steps.push(self.facts.define(span_of(alias), self.source(alias), Visibility::Onward, value));
        }
        let mut arms: Vec<_> = cases.iter().map(|&case| self.scoped(case, Self::each)).collect();
        if !cases.iter().any(|case| case.kind() == "default_case") {
            arms.push(self.facts.nothing());
        }
        steps.push(self.facts.branch(span_of(switch), &arms));
        steps
    }

    fn import(&mut self, import: Syntax) -> NodeId {
        let span = span_of(import);
        let path = self.field_source(import, "path").trim_matches(['"', '`']);
        let value = self.facts.add(span, Node::Import(path));
        match self.field_source(import, "name") {
            "." => {
                self.facts.facts.glob_imports.push(path);
                value
            }
            "" => self.facts.define(span, package_name(path), Visibility::Block, value),
            alias => self.facts.define(span, alias, Visibility::Block, value),
        }
    }

    fn variables(&mut self, declaration: Syntax) -> NodeId {
        let span = span_of(declaration);
        let names = fields(declaration, "name");
        let mut steps = Vec::new();
        let values = match declaration.child_by_field_name("value") {
            Some(values) => self.values(&names, values, &mut steps),
            None => names.iter().map(|_| self.zero_value(declaration)).collect(),
        };
        let visibility = if self.facts.is_top_level() { Visibility::Block } else { Visibility::Onward };
        for (name, value) in names.into_iter().zip(values) {
            steps.push(self.facts.define(span, self.source(name), visibility, value));
        }
        self.facts.block(span, &steps)
    }

    /// A struct is an object from the start; the zero value of anything else is as good as none.
    fn zero_value(&mut self, declaration: Syntax) -> NodeId {
        let declared = self.field_source(declaration, "type");
        let node = match self.type_name(declaration) {
            Some(name) if name == declared && name != "string" && !name.starts_with("io.") => {
                Node::Record { type_name: Some(name), fields: &[] }
            }
            _ => Node::Nothing,
        };
        self.facts.add(span_of(declaration), node)
    }

    fn assignment(&mut self, assignment: Syntax) -> NodeId {
        let span = span_of(assignment);
        let (Some(left), Some(right)) =
            (assignment.child_by_field_name("left"), assignment.child_by_field_name("right"))
        else {
            return self.field(assignment, "right");
        };
        let targets = children(left);
        let operator =
            assignment.children(&mut assignment.walk()).find(|it| !it.is_named()).map_or("=", |it| self.source(it));
        let mut steps = Vec::new();
        let values = if assignment.kind() == "range_clause" {
            let items = self.statement(right);
            let item = self.facts.element(items, None);
            if targets.len() == 1 {
                vec![self.facts.opaque(span, &[item])]
            } else {
                vec![self.facts.opaque(span, &[]), item]
            }
        } else {
            self.values(&targets, right, &mut steps)
        };
        for (target, value) in targets.into_iter().zip(values) {
            let name = self.source(target);
            if operator == ":=" && !self.facts.is_declared_here(name) {
                self.facts.declare(name, Visibility::Onward);
            }
            let target = self.statement(target);
            steps.push(match operator {
                "=" | ":=" => self.facts.assign(span, target, value),
                _ => self.facts.append(span, target, value),
            });
        }
        self.facts.block(span, &steps)
    }

    /// One value for each target, from as many expressions or from one call's several results.
    fn values(&mut self, targets: &[Syntax], right: Syntax, steps: &mut Vec<NodeId>) -> Vec<NodeId> {
        if let ([target], [function]) = (targets, &children(right)[..])
            && function.kind() == "func_literal"
        {
            let name = self.source(target.child_by_field_name("field").unwrap_or(*target));
            return vec![self.function(*function, Some(name), None)];
        }
        let value = self.statement(right);
        if targets.len() == 1 {
            return vec![value];
        }
        let whole = self.facts.temporary(value, steps);
        let part = |index| {
            let whole = self.facts.read(whole);
            self.facts.element(whole, Some(index))
        };
        (0..targets.len()).map(part).collect()
    }
}

/// The name a package usually has: `yaml` for `gopkg.in/yaml.v3`, `toml` for `.../go-toml/v2`.
fn package_name(path: &str) -> &str {
    if path.ends_with("json-iterator/go") {
        return "jsoniter";
    }
    let is_version = |segment: &str| segment.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let last = path.rsplit('/').find(|segment| !is_version(segment)).unwrap_or(path);
    last.split('.').next().unwrap_or(last).trim_start_matches("go-").trim_end_matches("-go")
}
