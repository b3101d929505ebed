#!/usr/bin/env bash
# Prints the version. Cargo.toml is its only home, and the action reads it where there may be no cargo.
set -euo pipefail
awk -F '"' '/^version = / { print $2; exit }' "$(dirname "$0")/../Cargo.toml"
