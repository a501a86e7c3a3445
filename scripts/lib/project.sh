# shellcheck shell=bash
# What every script needs: where the project is, and how to speak to the user.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# Debian's Python packages are visible to this interpreter only, whichever comes first on the PATH.
python=/usr/bin/python3
# shellcheck disable=SC2034 # the scripts that source this file read them
readonly root python

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "$0" "$*" >&2
  exit 1
}

# Prints the comment at the top of the running script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }
