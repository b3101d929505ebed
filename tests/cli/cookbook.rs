//! The rules under examples/cookbook, and their page.

use crate::support::{Project, repository};

#[test]
fn each_rule_passes_its_examples_and_is_on_the_page() {
    let page = std::fs::read_to_string(repository().join("docs/cookbook.md")).unwrap();
    let project = Project::with(&[("seamlint.toml", "")]);
    let mut count = 0;
    for file in std::fs::read_dir(repository().join("examples/cookbook")).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        assert!(page.contains(&format!("(../examples/cookbook/{name})")), "{name} is not in docs/cookbook.md");
        project.write(&format!("rules/{name}"), std::fs::read(file.path()).unwrap());
        count += 1;
    }
    assert_eq!(page.matches("(../examples/cookbook/").count(), count);
    project.run(&["test"]).exits(0).says("ok handlers-authorise");
}
