#!/usr/bin/env bash
# Makes a release archive. It runs the binary, so it belongs on the platform that it packs.
set -euo pipefail
[ $# = 3 ] || { echo "usage: $0 PLATFORM BINARY OUTPUT-FOLDER" >&2; exit 2; }
platform=$1 binary=$2 output=$3
top=$(cd "$(dirname "$0")/.." && pwd)
name=seamlint-$(bash "$top/packaging/version.sh")-$platform
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

folder=$stage/$name
mkdir -p "$folder/completions" "$output"
executable=seamlint
[[ $platform != win32-* ]] || executable=seamlint.exe
cp "$binary" "$folder/$executable"
cp -R "$top/LICENSE" "$top/README.md" "$top/schemas" "$folder"
"$folder/$executable" man >"$folder/seamlint.1"
for pair in bash:seamlint.bash elvish:seamlint.elv fish:seamlint.fish powershell:_seamlint.ps1 zsh:_seamlint; do
  "$folder/$executable" completions "${pair%:*}" >"$folder/completions/${pair#*:}"
done
tar -C "$stage" -czf - "$name" >"$output/$name.tar.gz"
