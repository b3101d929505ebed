#!/usr/bin/env bash
# The slow checks: HEAD is installed each way that users install it, outside the checkout, and then used.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

all=(crate git wheel npm pre-commit action)
[ $# != 0 ] || set -- "${all[@]}"
for name; do
  [[ " ${all[*]} " == *" $name "* ]] || die "no check '$name'; choose from: ${all[*]}"
done

install_tools python-packagers pip maturin==1.16.0 pre-commit==4.7.0
install_tools act conda act=0.2.87

# Shared, so that the dependencies compile once.
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$top/target/packages}")
export CARGO_TARGET_DIR
revision=$(git -C "$top" rev-parse HEAD)
enter_scratch
source=$scratch/seamlint
git init --quiet "$source"
git -C "$source" fetch --quiet --depth 1 "$top" HEAD
git -C "$source" read-tree -u --reset "$revision"
# Committed afresh, because cargo cannot install from a shallow repository.
git -C "$source" commit --quiet --message "$revision"
revision=$(git -C "$source" rev-parse HEAD)
built=$scratch/from-crate/bin/seamlint

install_crate() {
  [ ! -x "$built" ] || return 0
  exits 0 cargo package --locked --no-verify --manifest-path "$source/Cargo.toml"
  # With the archive's own dates, cargo would take an older build for fresh.
  tar -C "$scratch" --touch -xzf "$CARGO_TARGET_DIR/package/seamlint-$version.crate"
  exits 0 cargo install --locked --path "$scratch/seamlint-$version" --root "$scratch/from-crate"
}

check_crate() {
  install_crate
  lints_the_example "$built"
}

check_git() {
  exits 0 cargo install --locked --git "file://$source" --root from-git
  lints_the_example from-git/bin/seamlint
}

check_wheel() {
  exits 0 env -C "$source" maturin build --release --out "$scratch/wheels"
  exits 0 python3 -m venv from-wheel
  exits 0 from-wheel/bin/pip install --no-index wheels/seamlint-"$version"-*.whl
  lints_the_example from-wheel/bin/seamlint
}

check_npm() {
  install_crate
  "$source/packaging/archive.sh" "$platform" "$built" dist
  # As in a release, the launcher also names a platform that is not installed.
  "$source/packaging/archive.sh" win32-x64 "$built" dist
  exits 0 "$source/packaging/npm/pack.sh" dist
  local tarballs=("$scratch"/dist/seamlint{,-"$platform"}-"$version".tgz)
  exits 0 npm install --offline --global --prefix npm-global "${tarballs[@]}"
  lints_the_example npm-global/bin/seamlint
  exits 0 npm install --offline --no-audit --prefix npm-local "${tarballs[@]}"
  lints_the_example npm-local/node_modules/.bin/seamlint
}

# pre-commit builds without the lock file, so this also finds a new dependency version that breaks the build.
check_pre_commit() {
  enter_clean_project hooked
  write_recipe .pre-commit-config.yaml
  sed -i "s|REF|$revision|; s|SEAMLINT_GIT_URL|file://$source|" .pre-commit-config.yaml
  commit_all 'add the hook'
  exits 0 pre-commit install --install-hooks
  hook_guards_commits
  exits 0 pre-commit run --all-files

  add_site lib/drift.mjs
  git add lib/drift.mjs
  git commit --quiet --no-verify --message drift
  exits 1 pre-commit run --all-files
  has "$log" '1 new'
  git reset --quiet --hard HEAD~

  local installed=("$HOME"/.cache/pre-commit/*/rustenv-*/bin)
  sed -i 's/id: seamlint/&-system/' .pre-commit-config.yaml
  git add .pre-commit-config.yaml
  PATH=${installed[0]}:$PATH hook_guards_commits
}

# run_action STATUS REF [INPUTS]: a pull request's job, whose last step prints what the action left behind.
run_action() {
  cat >"$scratch/workflow.yml" <<END
on: pull_request
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - run: cp -R "$PWD/." .
      - id: seamlint
        uses: example/seamlint@$2
        with: { ${3:-} }
      - if: always()
        run: echo "left exit-code=\${{ steps.seamlint.outputs.exit-code }} new=\${{ steps.seamlint.outputs.new }}."
END
  printf '{"pull_request": {"base": {"sha": "%s"}}}' "$(git rev-parse HEAD)" >"$scratch/event.json"
  exits "$1" env ACT_DISABLE_VERSION_CHECK=1 act pull_request \
    --workflows "$scratch/workflow.yml" --eventpath "$scratch/event.json" \
    --platform ubuntu-latest=-self-hosted --container-daemon-socket - --no-cache-server --action-offline-mode \
    --env "GITHUB_SERVER_URL=$server_url" \
    --local-repository "example/seamlint@$2=$source" --local-repository "$(grep -o -m1 'actions/cache/restore@[0-9a-f]*' "$source/action.yml" | sed s,/restore,,)=$scratch/cache-action"
}

# GitHub's cache service is not here, so every restore misses.
mock_cache_action() {
  local part
  for part in restore save; do
    mkdir -p "$scratch/cache-action/$part"
    cat >"$scratch/cache-action/$part/action.yml" <<END
name: $part
inputs: { key: {}, path: {} }
runs:
  using: composite
  steps:
    - shell: bash
      run: echo "cache $part \${{ inputs.key }}"
END
  done
}

check_action() {
  install_crate
  serve_release "$built"
  mock_cache_action
  enter_clean_project acted
  run_action 0 main "binary: '$built'"
  has "$log" 'left exit-code=0 new=0.'
  has "$log" 'nothing is widened'
  run_action 0 "v$version"
  has "$log" 'left exit-code=0 new=0.'
  has "$scratch/requests" "seamlint-$version-$platform.tar.gz"
  lacks "$log" 'cache restore seamlint-'

  add_site lib/new.mjs
  run_action 0 main "binary: '$built', working-directory: lib, paths: locks.mjs, sarif-file: '$scratch/acted.sarif'"
  has "$scratch/acted.sarif" '"runs"'
  run_action 1 main "binary: '$built', rules: no-such-rule"
  has "$log" 'left exit-code=2'
  run_action 1 main "binary: '$built', reports: missing.sarif"
  has "$log" 'left exit-code=2'
  run_action 1 main
  has "$log" 'left exit-code=1 new=1.'
  has "$log" 'file=lib/new.mjs,line=2'
  has "$log" 'Installing'
  has "$log" 'cache save seamlint-'
  # act keeps the tool cache between runs, as a self-hosted runner does.
  run_action 1 main
  has "$log" 'left exit-code=1 new=1.'
  lacks "$log" 'Installing'

  spoil_checksum
  run_action 1 "v$version"
  has "$log" 'wrong checksum'
  has "$log" 'left exit-code=2 new=.'
}

for name; do
  step "$name"
  cd "$scratch"
  "check_${name/-/_}"
done
echo 'packages: ok'
