#!/usr/bin/env bash
# Rewrites the reports here with the real linters, which must be on the PATH: eslint with
# @microsoft/eslint-formatter-sarif (its path in ESLINT_FORMATTER), ruff, semgrep, ast-grep, cargo and clippy-sarif.
# Each tool reports on the fixture, then on it with one finding swapped for another, then with a syntax error.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$here"/{js,py,rs}/. "$work"
cd "$work"
echo 'export default [{ rules: { "no-console": "error", eqeqeq: "error" } }];' >eslint.config.mjs
printf '[package]\nname = "app"\nedition = "2021"\n' >Cargo.toml
echo '{id: no-print, language: python, message: print, severity: error, rule: {pattern: print($$$)}}' >ast-grep.yml
echo 'rules: [{id: no-print, languages: [python], message: print, severity: ERROR, pattern: print(...)}]' >semgrep.yml

# The linters exit 1 on findings, so a report is judged by whether it is JSON.
keep() {
  python3 -c 'import json, sys; print(json.dumps(json.load(sys.stdin)).replace(sys.argv[1], "/ROOT"))' "$work" >"$here/reports/$1.sarif"
}
report() {
  { eslint -f "$ESLINT_FORMATTER" app.js || true; } | keep "eslint-$1"
  { ruff check --isolated --no-cache --select T201 --output-format sarif app.py || true; } | keep "ruff-$1"
  { semgrep scan --quiet --metrics off --disable-version-check --config semgrep.yml --sarif app.py || true; } | keep "semgrep-$1"
  { ast-grep scan --rule ast-grep.yml --format sarif app.py || true; } | keep "ast-grep-$1"
  { cargo clippy --quiet --message-format json || true; } | clippy-sarif | keep "clippy-$1"
}

mkdir -p "$here/reports"
report first
cp "$here"/swapped/app.* .
cp "$here"/swapped/lib.rs src/
report swapped
for file in app.js app.py src/lib.rs; do echo 'broken ((' >>"$file"; done
report broken
