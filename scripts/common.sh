# shellcheck shell=bash
# Shared by the check scripts: pinned tools, a scratch folder, projects to lint, and assertions.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$top/target/tools
version=$("$top/packaging/version.sh")
scratch=$(mktemp -d)
log=$scratch/log
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

case "$(uname -sm)" in
  'Linux x86_64') platform=linux-x64 runner_arch=X64 ;;
  'Linux aarch64') platform=linux-arm64 runner_arch=ARM64 ;;
  *) echo "these checks run on Linux" >&2 && exit 2 ;;
esac
export RUNNER_OS=Linux RUNNER_ARCH=$runner_arch

die() {
  printf 'FAILED: %s\n' "$1" >&2
  [ ! -s "$log" ] || cat "$log" >&2
  exit 1
}

step() { printf '== %s\n' "$1"; }

# exits STATUS COMMAND...: the command's output is left in $log.
exits() {
  local status=0
  "${@:2}" >"$log" 2>&1 || status=$?
  [ "$status" = "$1" ] || die "status $status, not $1, from: ${*:2}"
}

has() { grep -qF -- "$2" "$1" || die "no '$2' in $1: $(cat "$1")"; }
lacks() { [[ $(<"$1") != *"$2"* ]] || die "unexpected '$2' in $1: $(cat "$1")"; }

# install_tools NAME pip|npm|conda PIN...: into $tools/NAME, again only when the pins change.
install_tools() {
  local folder=$tools/$1 client=$2 conda
  shift 2
  if [ "$(cat "$folder/pins" 2>/dev/null)" != "$folder $*" ]; then
    step "installing $*"
    rm -rf "$folder"
    mkdir -p "$tools"
    case "$client" in
      pip)
        exits 0 python3 -m venv "$folder"
        exits 0 "$folder/bin/pip" install "$@"
        ;;
      npm) exits 0 npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund "$@" ;;
      conda)
        conda=$(command -v micromamba || command -v conda) || die "installing $* needs micromamba or conda"
        exits 0 "$conda" create --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
        ;;
    esac
    echo "$folder $*" >"$folder/pins"
  fi
  # A venv's python and pip come first too, which does no harm: they are the ones it was made from.
  PATH=$folder/bin:$folder/node_modules/.bin:$PATH
}

# From here on, git and the hook managers see neither the caller's settings nor the caller's repository.
enter_scratch() {
  export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
  export HOME=$scratch/home GIT_CONFIG_NOSYSTEM=1 no_proxy=127.0.0.1${no_proxy:+,$no_proxy}
  export npm_config_update_notifier=false
  # shellcheck disable=SC2046 # a list of names
  unset $(git rev-parse --local-env-vars) GIT_CONFIG_GLOBAL PRE_COMMIT_HOME XDG_{CACHE,CONFIG,DATA}_HOME
  mkdir "$HOME"
  cd "$scratch" || exit
  git config --global user.name Check
  git config --global user.email check@example.invalid
  git config --global init.defaultBranch main
}

commit_all() { git add --all && git commit --quiet --message "$1"; }

add_site() {
  printf 'import fs from "node:fs";\nfs.writeFileSync("state.json", JSON.stringify(state));\n' >"$1"
}

# Makes and enters a repository whose two sites, both in lib/locks.mjs, are sanctioned.
enter_clean_project() {
  cp -R "$top/examples/scheduler" "$scratch/$1"
  cd "$scratch/$1" || exit
  rm lib/jobs.mjs
  awk -v RS= -v ORS='\n\n' '!/lib\/jobs.mjs/' "$top/examples/scheduler/registers/durable-write.toml" \
    >registers/durable-write.toml
  git init --quiet
  commit_all start
}

# lints_the_example COMMAND...
lints_the_example() {
  local copy
  copy=$(mktemp -d "$scratch/example.XXXXXX")
  cp -R "$top/examples/scheduler/." "$copy"
  exits 0 "$@" --version
  has "$log" "seamlint $version"
  exits 1 "$@" lint "$copy"
  has "$log" '1 new, 1 stale'
}

# write_recipe FILE: from the code block of docs/ci.md that names it, so that the checks run what the docs say.
write_recipe() {
  mkdir -p "$(dirname "$1")"
  awk -v name="# $1" '
    /^```/ { if (found) { printf "%s", block; exit } block = ""; next }
    { block = block $0 "\n"; if ($0 == name) found = 1 }
    END { exit !found }' "$top/docs/ci.md" >"$1" || die "docs/ci.md has no recipe for $1"
}

# In a clean project with a hook installed. The project is left as it was.
hook_guards_commits() {
  add_site lib/untracked.mjs
  date +%N >notes.txt
  git add notes.txt
  exits 0 git commit --message 'clean, beside an untracked site'
  git add lib/untracked.mjs
  exits 1 git commit --message 'a new site'
  has "$log" '1 new'
  git reset --quiet --hard
  git rm --quiet lib/locks.mjs
  exits 1 git commit --message 'only deletes a sanctioned file'
  has "$log" '2 stale'
  git reset --quiet --hard
}

# serve_release BINARY: a release of example/seamlint on loopback. Sets $server_url and $release, its folder.
serve_release() {
  local port=
  release=$scratch/site/example/seamlint/releases/download/v$version
  "$top/packaging/archive.sh" "$platform" "$1" "$release"
  (cd "$release" && sha256sum seamlint-* >SHA256SUMS)
  : >"$scratch/requests"
  python3 -u -m http.server --bind 127.0.0.1 --directory "$scratch/site" 0 >>"$scratch/requests" 2>&1 &
  server=$!
  for _ in {1..300}; do
    port=$(sed -n 's/^Serving HTTP on .* port \([0-9]*\) .*/\1/p' "$scratch/requests")
    [ -z "$port" ] || break
    sleep 0.1
  done
  [ -n "$port" ] || die "the loopback server did not start: $(cat "$scratch/requests")"
  # shellcheck disable=SC2034 # for the caller
  server_url=http://127.0.0.1:$port
}

spoil_checksum() { printf '%064d  seamlint-%s-%s.tar.gz\n' 0 "$version" "$platform" >"$release/SHA256SUMS"; }
