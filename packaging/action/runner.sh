# shellcheck shell=bash
# Talking to the runner. The action's scripts keep to bash 3.2, which is what macOS has.

output() { printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"; }

# annotate LEVEL TEXT. The text may quote an input, so it is kept on one line.
annotate() {
  local text=${2//'%'/%25}
  text=${text//$'\r'/%0D}
  printf '::%s title=seamlint::%s\n' "$1" "${text//$'\n'/%0A}"
}

fail() {
  annotate error "$1"
  output exit-code 2
  exit 2
}
