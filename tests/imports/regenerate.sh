#!/usr/bin/env bash
# Usage: regenerate.sh [TOOL...]
# Rewrites the reports here with the real linters, which must be on the PATH. ESLint needs the path of
# @microsoft/eslint-formatter-sarif in ESLINT_FORMATTER, and clippy needs clippy-sarif.
# Each tool reports on the fixture, then on it with one finding swapped for another, then with a syntax error.
set -euo pipefail
[ $# -gt 0 ] || set -- eslint ruff semgrep ast-grep clippy oxlint biome bandit golangci-lint zizmor
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$here"/{js,py,rs,go,yaml}/. "$work"
cd "$work"
echo 'export default [{ rules: { "no-console": "error", eqeqeq: "error" } }];' >eslint.config.mjs
printf '[package]\nname = "app"\nedition = "2021"\n' >Cargo.toml
printf 'module app\ngo 1.21\n' >go.mod
echo '{id: no-print, language: python, message: print, severity: error, rule: {pattern: print($$$)}}' >ast-grep.yml
echo 'rules: [{id: no-print, languages: [python], message: print, severity: ERROR, pattern: print(...)}]' >semgrep.yml

sarif_of() {
  case $1 in
  eslint) eslint -f "$ESLINT_FORMATTER" app.js ;;
  ruff) ruff check --isolated --no-cache --select T201 --output-format sarif app.py ;;
  semgrep) semgrep scan --quiet --metrics off --disable-version-check --config semgrep.yml --sarif app.py ;;
  ast-grep) ast-grep scan --rule ast-grep.yml --format sarif app.py ;;
  clippy) cargo clippy --quiet --message-format json | clippy-sarif ;;
  oxlint) oxlint -A all -D no-console -f sarif app.js ;;
  biome) biome lint --only suspicious/noConsole --reporter sarif app.js ;;
  bandit) bandit -q -f sarif risky.py ;;
  golangci-lint) golangci-lint run --enable-only errcheck --show-stats=false --output.sarif.path stdout ;;
  # Without --strict-collection, and with a second workflow, so that it passes over the broken one.
  zizmor) zizmor --offline --format sarif ci.yml sound.yml ;;
  esac
}
sed '/steps/,$d' ci.yml >sound.yml
echo '    steps: [{ run: make }]' >>sound.yml

# The linters exit 1 on findings, so a report is judged by whether it is JSON.
report() {
  for tool in "${@:2}"; do
    { sarif_of "$tool" || true; } |
      python3 -c 'import json, sys; print(json.dumps(json.load(sys.stdin)).replace(sys.argv[1], "/ROOT"))' "$work" \
        >"$here/reports/$tool-$1.sarif"
  done
}

report first "$@"
cp "$here"/swapped/* .
mv lib.rs src/
report swapped "$@"
for file in app.js app.py risky.py app.go ci.yml src/lib.rs; do echo 'broken ((' >>"$file"; done
report broken "$@"
