//! Assignments and destructuring.

use oxc_ast::ast::{self, AssignmentTarget, BindingPattern};

use super::{Lowering, span_of};
use crate::lang::builder::{Temporary, Visibility};
use crate::lang::facts::NodeId;
use crate::lang::facts::roles::Role;

impl<'a> Lowering<'a> {
    /// Declares the pattern's names and gives each its part of `value`.
    pub(super) fn bind(
        &mut self,
        pattern: &BindingPattern<'a>,
        visibility: Visibility,
        value: NodeId,
        steps: &mut Vec<NodeId>,
    ) {
        match pattern {
            BindingPattern::BindingIdentifier(it) => {
                steps.push(self.facts.define(span_of(pattern), it.name.as_str(), visibility, value));
            }
            BindingPattern::AssignmentPattern(it) => {
                let value = self.or_default(value, Some(&it.right));
                self.bind(&it.left, visibility, value, steps);
            }
            BindingPattern::ObjectPattern(it) => {
                let whole = self.facts.temporary(value, steps);
                for property in &it.properties {
                    let part = self.property(whole, &property.key);
                    self.bind(&property.value, visibility, part, steps);
                }
                if let Some(rest) = &it.rest {
                    let part = self.facts.read(whole);
                    let taken: Vec<_> = it.properties.iter().filter_map(|it| self.key_name(&it.key)).collect();
                    self.facts.mark(part, Role::Without(self.facts.slice(&taken)));
                    self.bind(&rest.argument, visibility, part, steps);
                }
            }
            BindingPattern::ArrayPattern(it) => {
                let whole = self.facts.temporary(value, steps);
                let items = it.elements.iter().enumerate();
                let items = items.filter_map(|(index, item)| Some((Some(index), item.as_ref()?)));
                for (index, item) in items.chain(it.rest.iter().map(|rest| (None, &rest.argument))) {
                    let whole = self.facts.read(whole);
                    let part = self.facts.element(whole, index);
                    if index.is_none() {
                        self.facts.mark(part, Role::From(it.elements.len()));
                    }
                    self.bind(item, visibility, part, steps);
                }
            }
        }
    }

    pub(super) fn assignment(&mut self, assignment: &ast::AssignmentExpression<'a>) -> NodeId {
        let span = span_of(assignment);
        let Some(target) = self.place(&assignment.left) else {
            let value = self.expression(&assignment.right);
            let mut steps = Vec::new();
            self.assign_to(&assignment.left, value, &mut steps);
            return self.facts.opaque(span, &steps);
        };
        let prototype_of = prototype_owner(&assignment.left);
        let outer = self.owner;
        self.owner = prototype_of.or(outer);
        self.facts.open_symbol(span, prototype_of);
        let is_module = |object: &ast::Expression| object.is_specific_id("module");
        let name = match assignment.left.as_member_expression() {
            Some(member) if is_module(member.object()) => None,
            _ => self.facts.facts.written_name(target),
        };
        let value = self.named_value(&assignment.right, name, true);
        self.facts.close_symbol(span);
        self.owner = outer;
        match (assignment.operator, prototype_of.zip(name)) {
            (ast::AssignmentOperator::Assign, Some((owner, name))) => self.facts.define_member(owner, name, value),
            (ast::AssignmentOperator::Assign, None) => self.facts.assign(span, target, value),
            (operator, _) if operator.is_logical() => {
                let arms = [self.facts.assign(span, target, value), self.facts.nothing()];
                self.facts.branch(span, &arms)
            }
            _ => self.facts.append(span, target, value),
        }
    }

    /// The variable or member that is assigned; `None` for a pattern.
    fn place(&mut self, target: &AssignmentTarget<'a>) -> Option<NodeId> {
        target.as_simple_assignment_target().map(|simple| self.simple_place(simple))
    }

    pub(super) fn simple_place(&mut self, target: &ast::SimpleAssignmentTarget<'a>) -> NodeId {
        if let ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(it) = target {
            return self.facts.variable(span_of(target), it.name.as_str());
        }
        match target.as_member_expression() {
            Some(member) => self.member(member),
            None => self.optional(target.get_expression()),
        }
    }

    pub(super) fn assign_to(&mut self, target: &AssignmentTarget<'a>, value: NodeId, steps: &mut Vec<NodeId>) {
        let span = span_of(target);
        if let Some(place) = self.place(target) {
            return steps.push(self.facts.assign(span, place, value));
        }
        let whole = self.facts.temporary(value, steps);
        match target {
            AssignmentTarget::ObjectAssignmentTarget(object) => {
                for property in &object.properties {
                    self.assign_property(whole, property, steps);
                }
                if let Some(rest) = &object.rest {
                    let part = self.facts.read(whole);
                    self.assign_to(&rest.target, part, steps);
                }
            }
            AssignmentTarget::ArrayAssignmentTarget(array) => {
                for (index, item) in array.elements.iter().enumerate() {
                    let whole = self.facts.read(whole);
                    let part = self.facts.element(whole, Some(index));
                    item.iter().for_each(|item| self.assign_with_default(item, part, steps));
                }
                if let Some(rest) = &array.rest {
                    let whole = self.facts.read(whole);
                    let part = self.facts.element(whole, None);
                    self.facts.mark(part, Role::From(array.elements.len()));
                    self.assign_to(&rest.target, part, steps);
                }
            }
            _ => {}
        }
    }

    fn assign_property(
        &mut self,
        whole: Temporary,
        property: &ast::AssignmentTargetProperty<'a>,
        steps: &mut Vec<NodeId>,
    ) {
        match property {
            ast::AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                let (span, name) = (span_of(property), it.binding.name.as_str());
                let whole = self.facts.read(whole);
                let part = self.facts.member(span, whole, name);
                let part = self.or_default(part, it.init.as_ref());
                let target = self.facts.variable(span, name);
                steps.push(self.facts.assign(span, target, part));
            }
            ast::AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                let part = self.property(whole, &it.name);
                self.assign_with_default(&it.binding, part, steps);
            }
        }
    }

    fn assign_with_default(
        &mut self,
        target: &ast::AssignmentTargetMaybeDefault<'a>,
        value: NodeId,
        steps: &mut Vec<NodeId>,
    ) {
        if let ast::AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) = target {
            let value = self.or_default(value, Some(&it.init));
            self.assign_to(&it.binding, value, steps);
        } else if let Some(target) = target.as_assignment_target() {
            self.assign_to(target, value, steps);
        }
    }

    fn or_default(&mut self, value: NodeId, default: Option<&ast::Expression<'a>>) -> NodeId {
        let Some(default) = default else { return value };
        let arms = [value, self.expression(default)];
        self.facts.branch(span_of(default), &arms)
    }

    fn property(&mut self, whole: Temporary, key: &ast::PropertyKey<'a>) -> NodeId {
        let whole = self.facts.read(whole);
        match self.key_name(key) {
            Some(name) => self.facts.member(span_of(key), whole, name),
            None => {
                let computed = self.optional(key.as_expression());
                self.facts.subscript(span_of(key), whole, computed)
            }
        }
    }
}

/// The `Store` of `Store.prototype.save`.
fn prototype_owner<'a>(target: &AssignmentTarget<'a>) -> Option<&'a str> {
    let prototype = target.as_member_expression()?.object().as_member_expression()?;
    let owner = prototype.object().get_identifier_reference()?;
    (prototype.static_property_name()? == "prototype").then(|| owner.name.as_str())
}
