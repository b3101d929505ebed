//! Refuses `utils` that could call one another for ever.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

/// The steps through the syntax tree that a route has taken, as bits.
type Steps = u8;
const UP: Steps = 1;
const DOWN: Steps = 2;
const LEFT: Steps = 4;
const RIGHT: Steps = 8;

/// A util that leads back to itself by a route which may end on the node where it began. One that only ever goes down,
/// or only up, runs out of tree.
pub fn endless(utils: &Map<String, Value>) -> Option<&str> {
    utils.keys().map(String::as_str).find(|&start| {
        let (mut pending, mut seen) = (vec![(start, 0)], BTreeSet::new());
        while let Some((name, steps)) = pending.pop() {
            let mut next = Vec::new();
            utils.get(name).into_iter().for_each(|rule| references(rule, steps, &mut next));
            pending.extend(next.into_iter().filter(|reference| seen.insert(*reference)));
        }
        let routes: Vec<_> = seen.iter().filter(|(name, _)| *name == start).map(|(_, steps)| *steps).collect();
        routes.iter().any(|&steps| steps == 0 || steps & (UP | DOWN) == UP | DOWN || steps == LEFT | RIGHT)
    })
}

fn references<'r>(rule: &'r Value, steps: Steps, found: &mut Vec<(&'r str, Steps)>) {
    rule.as_array().into_iter().flatten().for_each(|each| references(each, steps, found));
    for (key, value) in rule.as_object().into_iter().flatten() {
        let step = match key.as_str() {
            "inside" => UP,
            "has" => DOWN,
            "follows" => LEFT,
            "precedes" => RIGHT,
            "nthChild" => LEFT | RIGHT,
            _ => 0,
        };
        found.extend(value.as_str().filter(|_| key == "matches").map(|name| (name, steps)));
        references(value, steps | step, found);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn only_a_route_that_can_turn_back_is_endless() {
        let again = json!({ "matches": "a" });
        let table = [
            (json!({ "a": { "has": again } }), false),
            (json!({ "a": { "inside": { "follows": { "precedes": again } } } }), false),
            (json!({ "a": { "inside": { "has": { "matches": "b" } } }, "b": { "kind": "x" } }), false),
            (json!({ "a": { "inside": { "has": again } } }), true),
            (json!({ "a": { "any": [{ "has": again }, { "inside": again }] } }), true),
            (json!({ "a": { "follows": { "matches": "b" } }, "b": { "precedes": again } }), true),
            (json!({ "a": { "nthChild": { "position": 1, "ofRule": again } } }), true),
            (json!({ "a": { "has": { "kind": "x", "stopBy": { "inside": again } } } }), true),
        ];
        for (utils, is_endless) in table {
            assert_eq!(super::endless(utils.as_object().unwrap()).is_some(), is_endless, "{utils}");
        }
    }
}
