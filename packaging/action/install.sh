#!/usr/bin/env bash
# Gets the action its binary.
#   download  outputs `binary` from the release, or else `build-key` and `build-folder` for the cache
#   build     outputs `binary` from BUILD_FOLDER, compiling it if the cache did not bring it
set -euo pipefail
# From here, the project's own rust-toolchain.toml does not choose the compiler.
cd "$(dirname "$0")/../.."
# shellcheck source=packaging/action/runner.sh
. packaging/action/runner.sh

executable=seamlint
[ "$RUNNER_OS" != Windows ] || executable=seamlint.exe
sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)

digest() { "${sha256[@]}" | cut -c1-64; }

release_platform() {
  case "$RUNNER_OS-$RUNNER_ARCH" in
    Linux-X64) echo linux-x64 ;;
    Linux-ARM64) echo linux-arm64 ;;
    macOS-X64) echo darwin-x64 ;;
    macOS-ARM64) echo darwin-arm64 ;;
    Windows-X64) echo win32-x64 ;;
  esac
}

ask_for_a_build() {
  local sources key
  sources=$(find Cargo.toml Cargo.lock build.rs rules src -type f -exec "${sha256[@]}" {} + | LC_ALL=C sort | digest)
  # A build links the image's C library, so images do not share one.
  key=seamlint-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$sources
  output build-key "$key"
  output build-folder "$RUNNER_TOOL_CACHE/$key"
}

fetch() { curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --max-time 300 "$1" >"$2"; }

download() {
  local version platform name release folder expected actual
  version=$(bash packaging/version.sh)
  platform=$(release_platform)
  if [ "$ACTION_REF" != "v$version" ] || [ -z "$ACTION_REPOSITORY" ] || [ -z "$platform" ]; then
    ask_for_a_build
    return
  fi
  name=seamlint-$version-$platform
  release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
  folder=$(mktemp -d "$RUNNER_TEMP/seamlint.XXXXXX")
  # A fork or a private copy has the tag, but no release that can be fetched.
  if ! fetch "$release/SHA256SUMS" "$folder/sums" || ! fetch "$release/$name.tar.gz" "$folder/archive"; then
    annotate warning "could not download $release/$name.tar.gz and its checksum; building from source"
    ask_for_a_build
    return
  fi
  expected=$(awk -v file="$name.tar.gz" '$2 == file { print $1 }' "$folder/sums")
  actual=$(digest <"$folder/archive")
  [ "$actual" = "$expected" ] ||
    fail "wrong checksum for $name.tar.gz: it is $actual, and SHA256SUMS has ${expected:-no line for it}"
  (cd "$folder" && tar -xzf archive)
  output binary "$folder/$name/$executable"
}

build() {
  local binary=$BUILD_FOLDER/bin/$executable
  if [ ! -x "$binary" ]; then
    command -v cargo >/dev/null || fail "building seamlint needs cargo; install Rust first, or set the input \`binary\`"
    cargo install --locked --path . --root "$BUILD_FOLDER" \
      --target-dir "${CARGO_TARGET_DIR:-$RUNNER_TEMP/seamlint-target}" ||
      fail "could not build seamlint; the log has cargo's message"
  fi
  output binary "$binary"
}

case "${1:-}" in
  download) download ;;
  build) build ;;
  *) fail "usage: install.sh download|build" ;;
esac
