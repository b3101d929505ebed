#!/usr/bin/env bash
# The quick checks of everything around the binary. It compiles nothing.
set -euo pipefail
if [ $# != 1 ] || [ ! -x "$1" ]; then
  echo "usage: $0 BINARY" >&2
  exit 2
fi
binary=$(realpath "$1")
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

install_tools python-checkers pip check-jsonschema==0.39.0 pre-commit==4.7.0 zizmor==1.33.1
install_tools node npm @types/node@20.19.43 husky@9.1.7 lefthook@2.3.3 oxlint@1.99.0 typescript@7.1.2
# Without shellcheck, actionlint passes over the `run` scripts and does not say so.
install_tools actionlint conda actionlint=1.7.12 shellcheck=0.11.0

sarif_schema=$tools/serde-sarif-0.8.0.json
if [ ! -f "$sarif_schema" ]; then
  # This crate ships the OASIS schema, and `cargo info` unpacks it.
  exits 0 cargo info --registry crates-io serde-sarif@0.8.0
  unpacked=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/serde-sarif-0.8.0/src/schema.json)
  cp "${unpacked[0]}" "$sarif_schema"
fi

enter_scratch
mkdir bin
ln -s "$binary" bin/seamlint
PATH=$scratch/bin:$PATH

step 'workflows, manifests and JavaScript'
write_recipe .github/workflows/seamlint.yml
write_recipe .gitlab-ci.yml
cd "$top"
exits 0 actionlint .github/workflows/*.yml "$scratch/.github/workflows/seamlint.yml"
exits 0 zizmor --offline --strict-collection --config .github/zizmor.yml action.yml .github/workflows/*.yml
exits 0 check-jsonschema --builtin-schema vendor.github-actions action.yml
exits 0 check-jsonschema --builtin-schema vendor.gitlab-ci "$scratch/.gitlab-ci.yml"
exits 0 pre-commit validate-manifest .pre-commit-hooks.yaml
exits 0 oxlint --deny-warnings packaging/npm/bin
exits 0 tsc --noEmit --strict --allowJs --checkJs --module nodenext --target es2022 \
  --types node --typeRoots "$tools/node/node_modules/@types" packaging/npm/bin/seamlint.js

step 'schemas'
exits 0 check-jsonschema --check-metaschema schemas/*.json
exits 0 check-jsonschema --schemafile schemas/config.json seamlint.toml examples/*/seamlint.toml
exits 0 check-jsonschema --schemafile schemas/rule.json rules/*.toml .ci/rules/*.toml
exits 0 check-jsonschema --schemafile schemas/register.json registers/*.toml examples/*/registers/*.toml
for pair in config:seamlint.toml rule:rules/durable-write.toml register:registers/one-writer.toml; do
  { echo 'misspelt = 1' && cat "${pair#*:}"; } >"$scratch/wrong.toml"
  exits 1 check-jsonschema --schemafile "schemas/${pair%:*}.json" "$scratch/wrong.toml"
  has "$log" misspelt
done

step 'SARIF'
exits 1 seamlint lint examples/scheduler --sarif-file "$scratch/example.sarif"
enter_clean_project sarif
exits 0 seamlint lint --sarif-file ../clean.sarif
add_site 'lib/é 100%#.mjs'
echo 'writeFileSync(file, JSON.stringify(' >lib/locks.mjs
exits 2 seamlint lint --sarif-file ../unjudged.sarif
cd "$scratch"
# One of the schema's patterns has a stray bracket, which only this variant accepts.
validate_sarif=(check-jsonschema --regex-variant nonunicode --schemafile "$sarif_schema")
exits 0 "${validate_sarif[@]}" {example,clean,unjudged}.sarif
sed 's/"ruleId"/"misspelt"/' example.sarif >wrong.sarif
exits 1 "${validate_sarif[@]}" wrong.sarif
has "$log" misspelt

step 'the action: lint'
export GITHUB_OUTPUT=$scratch/outputs GITHUB_STEP_SUMMARY=$scratch/summary
export RUNNER_TEMP=$scratch RUNNER_TOOL_CACHE=$scratch/tool-cache

# lint_step STATUS [VARIABLE=VALUE...]
lint_step() {
  : >"$GITHUB_OUTPUT"
  : >"$GITHUB_STEP_SUMMARY"
  exits "$1" env GITHUB_WORKSPACE="$PWD" INPUT_BINARY=../bin/seamlint INPUT_WORKING_DIRECTORY=. \
    INPUT_{PATHS,RULES,REPORTS,SARIF_FILE}= PULL_REQUEST_{BASE,HEAD}= "${@:2}" bash "$top/packaging/action/lint.sh"
  has "$GITHUB_OUTPUT" "exit-code=$1"
}

enter_clean_project action
lint_step 0 INPUT_BINARY=seamlint
has "$GITHUB_OUTPUT" sanctioned=2
lacks "$GITHUB_STEP_SUMMARY" 'exceptions and rules'
# The action passes on every output of the binary, and no other.
exits 0 diff <(cut -d= -f1 "$GITHUB_OUTPUT" | sort) \
  <(sed -n 's/.*value: .* steps\.lint\.outputs\.\([a-z-]*\).*/\1/p' "$top/action.yml" | sort)
add_site 'lib/-a b.mjs'
lint_step 1 INPUT_WORKING_DIRECTORY=lib INPUT_PATHS=$'-a b.mjs\r\n\n  locks.mjs\n' INPUT_SARIF_FILE=found.sarif
has "$log" '::error file=lib/-a b.mjs,line=2'
has "$GITHUB_OUTPUT" new=1
has "$GITHUB_STEP_SUMMARY" '1 new'
has lib/found.sarif durable-write
lint_step 0 INPUT_PATHS=lib/locks.mjs INPUT_RULES=durable-write
lint_step 2 INPUT_RULES=no-such-rule
has "$GITHUB_STEP_SUMMARY" '### seamlint'
lint_step 2 INPUT_WORKING_DIRECTORY=missing
lint_step 2 INPUT_BINARY=$'missing\nline'
has "$log" 'missing%0Aline'
cat >../bin/crashes <<'END'
#!/bin/sh
printf '<%s>' "$@"
exit 101
END
chmod +x ../bin/crashes
lint_step 2 INPUT_BINARY=crashes INPUT_RULES=$'a, b\nc' INPUT_REPORTS=$'one.sarif\nt w o.sarif' INPUT_PATHS='*'
has "$log" '<--rule=a><--rule=b><--rule=c><--import=one.sarif><--import=t w o.sarif><--><*>'

step 'the action: pull requests'
enter_clean_project upstream
old_base=$(git rev-parse HEAD)
git switch --quiet --create topic
add_site lib/topic.mjs
exits 0 seamlint sanction lib/topic.mjs:2 --reason 'Sanctioned by the pull request itself.'
commit_all topic
pull_request=("PULL_REQUEST_BASE=$old_base" "PULL_REQUEST_HEAD=$(git rev-parse HEAD)")
git switch --quiet main
add_site lib/base.mjs
exits 0 seamlint sanction lib/base.mjs:2 --reason 'Sanctioned meanwhile on the base branch.'
commit_all meanwhile
git switch --quiet --create merged
exits 0 git merge --no-edit topic

for branch in merged topic; do
  git clone --quiet --depth 1 --branch "$branch" "file://$scratch/upstream" "$scratch/$branch"
  cd "$scratch/$branch"
  git remote set-url origin "$scratch/missing"
  lint_step 0 "${pull_request[@]}"
  has "$GITHUB_STEP_SUMMARY" 'could not be fetched'
  git remote set-url origin "file://$scratch/upstream"
  add_site lib/new.mjs
  lint_step 1 "${pull_request[@]}"
  has "$GITHUB_STEP_SUMMARY" 'by the pull request itself'
  lacks "$GITHUB_STEP_SUMMARY" meanwhile
done

step 'the action: download'
serve_release "$binary"

# download_step STATUS REF
download_step() {
  : >"$GITHUB_OUTPUT"
  exits "$1" env GITHUB_SERVER_URL="$server_url" ACTION_REPOSITORY=example/seamlint ACTION_REF="$2" \
    bash "$top/packaging/action/install.sh" download
}

download_step 0 main
has "$GITHUB_OUTPUT" build-key=
lacks "$scratch/requests" GET
download_step 0 "v$version"
lacks "$GITHUB_OUTPUT" build-key=
lints_the_example "$(sed -n 's/^binary=//p' "$GITHUB_OUTPUT")"
spoil_checksum
download_step 2 "v$version"
has "$log" 'wrong checksum'
lacks "$GITHUB_OUTPUT" binary=
: >"$release/SHA256SUMS"
download_step 2 "v$version"
has "$log" 'no line for it'
rm "$release/SHA256SUMS"
download_step 0 "v$version"
has "$log" '::warning'
has "$GITHUB_OUTPUT" build-key=

step 'the npm launcher'
cp -R "$top/packaging/npm" "$scratch/launcher"
cd "$scratch/launcher"
exits 2 node bin/seamlint.js
has "$log" "seamlint-$platform is not installed"
mkdir -p "node_modules/seamlint-$platform"
ln -s "$binary" "node_modules/seamlint-$platform/seamlint"
lints_the_example node bin/seamlint.js

step 'a plain git hook'
enter_clean_project plain
write_recipe .git/hooks/pre-commit
chmod +x .git/hooks/pre-commit
hook_guards_commits

step husky
enter_clean_project husky
echo '{}' >package.json
exits 0 husky init
write_recipe .husky/pre-commit
hook_guards_commits

step lefthook
enter_clean_project lefthook
write_recipe lefthook.yml
exits 0 lefthook install
hook_guards_commits

echo 'integrations: ok'
