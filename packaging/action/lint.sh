#!/usr/bin/env bash
# Lints once and exits with the verdict. The binary writes the annotations, the summary and the counts.
set -euo pipefail
# shellcheck source=packaging/action/runner.sh
. "$(dirname "$0")/runner.sh"

arguments=(lint --format github)

# add_each PREFIX TEXT: an argument for each line that is not blank.
add_each() {
  local line
  while read -r line; do
    [ -z "$line" ] || arguments+=("$1$line")
  done < <(tr -d '\r' <<<"$2")
}

# The event's base can be older than the commit that GitHub merged the pull request into.
base_commit() {
  local parents
  parents=$(git cat-file commit HEAD | sed -n '/^$/,$d; s/^parent //p') || return
  case "$parents" in
    *$'\n'"${PULL_REQUEST_HEAD:-a merge queue names none}") echo "${parents%%$'\n'*}" ;;
    *) echo "$PULL_REQUEST_BASE" ;;
  esac
}

fetch_if_missing() {
  local options=(--quiet --no-tags --no-recurse-submodules)
  git cat-file -e "$1^{commit}" 2>/dev/null && return
  # --depth would cut a full clone's history short for later steps.
  [ "$(git rev-parse --is-shallow-repository)" = false ] || options+=(--depth=1)
  GIT_TERMINAL_PROMPT=0 git fetch "${options[@]}" origin "$1"
}

not_compared() { printf '\n### seamlint: exceptions and rules\n\nNot compared with the base: %s\n' "$1"; }

compare_with_base() {
  local base difference refusal
  if ! refusal=$(LC_ALL=C git rev-parse --git-dir 2>&1) && [[ $refusal == *safe.directory* ]]; then
    not_compared "git refuses a folder that another user owns. Before this step, run \`git config --global --add safe.directory \"\$GITHUB_WORKSPACE\"\`."
  elif ! base=$(base_commit) || ! fetch_if_missing "$base" >&2; then
    not_compared "its commit could not be fetched. Check out with \`fetch-depth: 2\`."
  elif difference=$("$binary" diff "$base" --format markdown); then
    printf '%s\n' "$difference"
  else
    not_compared "\`seamlint diff\` failed. The step's log says why."
  fi
}

binary=$(type -P -- "$INPUT_BINARY") || fail "the input \`binary\` names no executable: $INPUT_BINARY"
binary=$(cd -- "$(dirname -- "$binary")" && pwd)/$(basename -- "$binary")
cd -- "${INPUT_WORKING_DIRECTORY:-.}" 2>/dev/null ||
  fail "the input \`working-directory\` names no folder: $INPUT_WORKING_DIRECTORY"

add_each --rule= "$(tr ', ' '[\n*]' <<<"$INPUT_RULES")"
add_each --import= "$INPUT_REPORTS"
add_each --sarif-file= "$INPUT_SARIF_FILE"
arguments+=(--)
add_each '' "$INPUT_PATHS"

status=0
"$binary" "${arguments[@]}" || status=$?
# A usage error or a crash ends the run before the binary reports anything.
if ! grep -q '^exit-code=' "$GITHUB_OUTPUT"; then
  printf '\n### seamlint\n\nCould not judge. The log of the step says why.\n' >>"$GITHUB_STEP_SUMMARY"
  fail "seamlint stopped with status $status before it judged anything; the log says why"
fi
[ -z "$PULL_REQUEST_BASE" ] || compare_with_base >>"$GITHUB_STEP_SUMMARY"
exit "$status"
