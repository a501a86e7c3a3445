# shellcheck shell=bash
# Runs a series of checks to the end, so that one run shows every failure.

# shellcheck source=scripts/lib/project.sh
[[ -v root ]] || source "$(dirname "${BASH_SOURCE[0]}")/project.sh"

failed_checks=

# `set -e` does not reach into COMMAND: a function given here must return its own failures.
check() { # NAME COMMAND...
  say "$1"
  "${@:2}" || failed_checks+="${failed_checks:+, }$1"
}

conclude() {
  [[ -z $failed_checks ]] || die "failed: $failed_checks"
  say "All of $(basename "$0") passed in $SECONDS s"
}
