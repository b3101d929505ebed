#!/usr/bin/env bash
# Fetches the corpus and the tools to compare with into DIR, once, and runs the benchmark.
# Needs ripgrep from the distribution, npm and Python.
set -euo pipefail
mkdir -p "${1:?usage: benches/run.sh DIR [SECTION...]}"
work=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."

command -v rg >/dev/null || { echo "install ripgrep first, for example: apt-get install ripgrep" >&2; exit 2; }
[ -d "$work/corpus/js" ] || benches/fetch-corpus.sh "$work/corpus"
[ -x "$work/node_modules/.bin/oxlint" ] || npm install --silent --prefix "$work" oxlint
if [ ! -x "$work/python/bin/ast-grep" ]; then
  python3 -m venv "$work/python"
  "$work/python/bin/pip" install --quiet ast-grep-cli
fi
PATH="$work/node_modules/.bin:$work/python/bin:$PATH" cargo bench --quiet --locked --bench corpus -- "$work/corpus" "$@"
