# No file names: a verdict needs the whole tree, and a commit that only deletes has none to pass.
# --staged keeps untracked files out of it.
- id: seamlint
  name: seamlint
  description: Checks that the sites in the commit equal the registers. Builds seamlint with cargo.
  entry: seamlint lint --staged
  language: rust
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: seamlint-system
  name: seamlint
  description: Checks that the sites in the commit equal the registers. Runs the seamlint on PATH.
  entry: seamlint lint --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
