//! Seeded random histories.

use std::collections::BTreeMap;

use crate::support::{Project, REGISTER};

/// A site: its file, its function and its payload.
type Spot = (usize, usize, usize);

const FILES: usize = 3;

/// Writes the sites, a line each, and returns each one's `PATH:LINE`.
fn write_tree(project: &Project, sites: &[Spot]) -> Vec<String> {
    let mut texts = vec![String::new(); FILES];
    let place = |&(file, function, payload): &Spot| {
        texts[file] += &format!("exports.f{function} = () => fs.writeFileSync(p, JSON.stringify(v{payload}));\n");
        format!("{file}.js:{}", texts[file].lines().count())
    };
    let places = sites.iter().map(place).collect();
    texts.iter().enumerate().for_each(|(file, text)| project.write(&format!("{file}.js"), text));
    places
}

/// The reasons for each site, read without the binary's help.
fn read_register(project: &Project) -> BTreeMap<Spot, Vec<String>> {
    let text = std::fs::read_to_string(project.path(REGISTER)).unwrap_or_default();
    let mut reasons: BTreeMap<Spot, Vec<String>> = BTreeMap::new();
    for entry in text.split("[[sanction]]").skip(1) {
        let numbers: Vec<usize> =
            entry.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect();
        reasons.entry((numbers[0], numbers[1], numbers[2])).or_default().push(format!("reason {}", numbers[3]));
    }
    reasons
}

#[test]
fn no_history_loses_a_live_reason_and_only_equal_multisets_pass() {
    let (mut passes, mut failures) = (0, 0);
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let project = Project::with(&[]);
        let mut sites: Vec<Spot> = Vec::new();
        for step in 0..40 {
            let spot = (random.usize(..FILES), random.usize(..2), random.usize(..3));
            let chosen = random.usize(..sites.len().max(1));
            match (random.usize(..9), sites.get_mut(chosen)) {
                (0, _) | (_, None) => sites.push(spot),
                (1, _) => drop(sites.remove(chosen)),
                (2, Some(site)) => {
                    *site = [(spot.0, site.1, site.2), (site.0, spot.1, site.2), (site.0, site.1, spot.2)]
                        [random.usize(..3)]
                }
                _ => {}
            }
            let places = write_tree(&project, &sites);
            let before = read_register(&project);
            let moved: Vec<_> = project.lint(&[]).findings().into_iter().filter(|it| it["status"] == "moved").collect();
            match (random.usize(..4), random.choice(&places)) {
                (0, _) => drop(project.run(&["prune"]).exits(0)),
                (1, _) | (_, None) => drop(project.run(&["relink"]).exits(0)),
                (_, Some(place)) => {
                    drop(project.run(&["sanction", place, "--reason", &format!("It is fine, for reason {step}.")]))
                }
            }

            let after = read_register(&project);
            for (spot, reasons) in &before {
                let live = sites.iter().filter(|site| *site == spot).count().min(reasons.len());
                let kept =
                    reasons.iter().filter(|reason| after.get(spot).is_some_and(|now| now.contains(reason))).count();
                assert!(kept >= live, "seed {seed}, step {step}: {spot:?} lost a reason");
            }
            assert!(
                moved.iter().all(|it| project.read(REGISTER).contains(it["reason"].as_str().unwrap())),
                "seed {seed}, step {step}"
            );
            let entries: Vec<_> = after.iter().flat_map(|(spot, reasons)| vec![*spot; reasons.len()]).collect();
            sites.sort_unstable();
            project.lint(&[]).exits(i32::from(sites != entries));
            *(if sites == entries { &mut passes } else { &mut failures }) += 1;
        }
    }
    assert!(passes > 10 && failures > 10, "{passes} equal and {failures} unequal states");
}
