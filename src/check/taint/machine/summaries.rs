//! Keeps the work polynomial. Running a function for each chain of calls is exact, but chains multiply. So once a file
//! has had its share of that, a function runs once for each set of tainted inputs, and its summary stands in after that.

use rustc_hash::FxHashSet;

use super::arguments::Arguments;
use super::heap::{Key, Origin};
use super::value::{Atom, ObjectId, Values};
use super::{Machine, Precision};
use crate::check::taint::behaviour::Share;
use crate::lang::facts::FunctionId;

/// The share: so many steps, and so many more for each node of the file.
const EXACT_STEPS: usize = 10_000;
const EXACT_STEPS_PER_NODE: usize = 1;

/// A closure, the taint in its receiver and in each argument, and the functions among those.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Inputs(ObjectId, Vec<Values>, Vec<FunctionId>);

#[derive(Clone, Default)]
pub struct Summary<'a> {
    result: Values,
    /// The cells through which the result holds taint.
    cells: Vec<(ObjectId, Key<'a>, Values)>,
    /// The taint that each input has gained.
    gains: Vec<Values>,
}

impl<'a> Machine<'_, 'a> {
    fn hot_cells(&mut self, values: &Values) -> Vec<(ObjectId, Key<'a>, Values)> {
        let (mut cells, mut pending, mut seen) = (Vec::new(), vec![values.clone()], FxHashSet::default());
        while let Some(next) = pending.pop().map(|it| self.plain(&it)) {
            for (object, via) in next.objects().filter(|(id, _)| seen.insert(*id)) {
                for key in self.object(object).hot.clone() {
                    let held = self.held(object, key);
                    let held = self.handed(held, via);
                    pending.push(held.clone());
                    cells.push((object, key, held));
                }
            }
        }
        self.graph.spend(cells.len());
        cells
    }

    /// What shared objects hold is left out: the function meets that when it runs as an entry.
    fn taints(&mut self, arguments: &Arguments<'a>) -> Vec<Values> {
        let taint = |values: &Values| {
            let own = values
                .iter()
                .filter(|it| !matches!(it, Atom::Object { id, .. } if self.object(*id).entry != self.entry))
                .collect();
            self.hot_cells(&own)
                .into_iter()
                .map(|(_, _, held)| held.own_taint())
                .chain([self.plain(&own).own_taint()])
                .collect()
        };
        arguments.given().chain([&arguments.receiver]).map(taint).collect()
    }

    /// The result, if the function need not run. Else what to file its summary under, if anything.
    pub(super) fn summarised(
        &mut self,
        closure: ObjectId,
        arguments: &Arguments<'a>,
    ) -> Result<Values, Option<Inputs>> {
        let Origin::Function(function, scope) = self.object(closure).origin else { return Ok(Values::default()) };
        let (precision, runs) = (self.precision(), self.stack.iter().filter(|it| it.function == function).count());
        let is_exact = precision == Precision::Exact;
        let is_recursive = runs > if is_exact { 2 } else { 1 };
        self.graph.spend(self.stack.len() / 16);
        if arguments.is_unknown
            || !is_recursive && is_exact && self.steps < EXACT_STEPS + EXACT_STEPS_PER_NODE * self.facts.node_count()
        {
            return Err(None);
        } else if precision == Precision::Shallow && (is_recursive || self.stack.len() > 2) {
            let given: Values = arguments.given().cloned().collect();
            return Ok(self.sharing(given.own_taint(), Share::Own));
        }
        let callbacks: Vec<_> = arguments.given().flat_map(Values::iter).filter_map(|it| self.code_of(it)).collect();
        let function_of = |it: &ObjectId| {
            if let Origin::Function(function, _) = self.object(*it).origin { Some(function) } else { None }
        };
        let mut code: Vec<_> = callbacks.iter().filter_map(function_of).collect();
        // Each round of a recursion may add a closure of the same function.
        let mut seen = FxHashSet::default();
        code.retain(|&it| seen.insert(it));
        // A closure that calls itself makes a new one each time.
        let inputs = Inputs(
            if is_recursive { self.intern(Origin::Function(function, self.top)) } else { closure },
            self.taints(arguments),
            code,
        );
        let is_given_taint = inputs.1.iter().flat_map(Values::iter).any(|it| matches!(it, Atom::Taint { .. }));
        self.summarised_in.extend(self.entry);
        if !is_recursive
            && !is_given_taint
            && callbacks.is_empty()
            && !self.marks.leads_to_source(function)
            && !self.is_taint_shared
            && scope == self.top
        {
            return Ok(Values::default());
        }
        // A call within itself adds nothing that the two runs around it have not found.
        let Some(Summary { result, cells, gains }) = self.summaries.get(&inputs).cloned() else {
            self.summaries.insert(inputs.clone(), Summary::default());
            return Err(Some(inputs));
        };
        arguments.given().chain([&arguments.receiver]).zip(gains).for_each(|(input, gain)| self.fill(input, &gain));
        cells.into_iter().for_each(|(object, key, held)| self.add(object, key, &held));
        Ok(result)
    }

    pub(super) fn summarise(&mut self, inputs: Option<Inputs>, arguments: &Arguments<'a>, result: &Values) {
        let Some(inputs) = inputs else { return };
        let gained = |(now, before): (Values, &Values)| now.iter().filter(|it| !before.atoms().contains(it)).collect();
        let gains = self.taints(arguments).into_iter().zip(&inputs.1).map(gained).collect();
        let cells = self.hot_cells(result);
        self.summaries.insert(inputs, Summary { result: result.or(&Atom::Other.into()), cells, gains });
    }
}
