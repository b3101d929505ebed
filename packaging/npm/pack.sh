#!/usr/bin/env bash
# Makes the npm tarballs: one for each release archive in FOLDER, and the launcher that depends on them.
set -euo pipefail
shopt -s failglob
[ $# = 1 ] || { echo "usage: $0 FOLDER" >&2; exit 2; }
folder=$(cd "$1" && pwd)
top=$(cd "$(dirname "$0")/../.." && pwd)
version=$("$top/packaging/version.sh")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$stage"

fields=("version=$version")
for archive in "$folder/seamlint-$version"-*.tar.gz; do
  name=$(basename "$archive" .tar.gz)
  platform=${name#"seamlint-$version-"}
  executable=seamlint
  [[ $platform != win32-* ]] || executable=seamlint.exe
  tar -xzf "$archive" "$name/$executable" "$name/LICENSE"
  (
    cd "$name"
    echo '{}' >package.json
    npm pkg set "name=seamlint-$platform" "version=$version" "description=The seamlint binary for $platform" \
      license=MIT "os[0]=${platform%-*}" "cpu[0]=${platform#*-}"
    npm pack --loglevel=error --pack-destination "$folder"
  )
  fields+=("optionalDependencies.seamlint-$platform=$version")
done

mkdir launcher
cd launcher
cp -R "$top"/packaging/npm/{bin,package.json} "$top"/{LICENSE,README.md,schemas} .
npm pkg set "${fields[@]}"
npm pack --loglevel=error --pack-destination "$folder"
