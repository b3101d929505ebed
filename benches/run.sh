#!/usr/bin/env bash
# Fetches the corpus and the tools to compare with into DIR, once, and runs the benchmark.
# Needs ripgrep and GNU time from the distribution, npm and Python.
set -euo pipefail
mkdir -p "${1:?usage: benches/run.sh DIR [SECTION...]}"
work=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."

type -P rg time >/dev/null || { echo "install ripgrep and GNU time first: apt-get install ripgrep time" >&2; exit 2; }
[ -d "$work/corpus/js" ] || benches/fetch-corpus.sh "$work/corpus"
[ -x "$work/node_modules/.bin/rev-dep" ] || npm install --silent --prefix "$work" oxlint rev-dep
if [ ! -x "$work/python/bin/ruff" ]; then
  python3 -m venv "$work/python"
  "$work/python/bin/pip" install --quiet ast-grep-cli semgrep ruff
fi
PATH="$work/node_modules/.bin:$work/python/bin:$PATH" cargo bench --quiet --locked --bench corpus -- "$work/corpus" "$@"
