#!/usr/bin/env bash
# Has Gemini CLI's own hook runner drive seamlint, after linting and type-checking the script that does so.
# Only installing the packages needs the network; no model is called.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --quiet --locked
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cp scripts/check-gemini-client.mjs "$scratch/"
cd "$scratch"
npm install --prefix . --silent --ignore-scripts --no-audit --no-fund --prefer-offline \
  @google/gemini-cli-core@0.61.0 typescript@5.9.3 @types/node@20 oxlint@1.20.0
node_modules/.bin/oxlint --deny-warnings check-gemini-client.mjs
node_modules/.bin/tsc --noEmit --strict --allowJs --checkJs --skipLibCheck --module nodenext --types node \
  check-gemini-client.mjs

mkdir home project
cd project
HOME="$scratch/home" PATH="$target/debug:$PATH" node ../check-gemini-client.mjs
