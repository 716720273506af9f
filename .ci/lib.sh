# Shared by .ci/run and each script in .ci/checks. Source it; it moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Programs are installed once, outside the checkout.
tools=${ACTIONLINT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/actionlint-tools}
mkdir -p "$tools"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PYTHONDONTWRITEBYTECODE=1

step() { printf '\n== %s\n' "$*"; }

fail() {
  printf 'FAILED: %s\n' "$*" >&2
  exit 1
}

# alone COMMAND... runs an installer while no other check does, since they lock each other out.
alone() { flock "$tools/.installing" "$@"; }

# conda_install NAME SPEC... installs conda-forge packages in $tools/NAME, whose bin folder has their programs.
conda_install() {
  local prefix=$tools/$1
  shift
  if [[ $(cat "$prefix/.specs" 2>/dev/null) != "$*" ]]; then
    command -v micromamba >/dev/null || fail "micromamba is needed to install $*"
    rm -rf "$prefix"
    alone micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
    echo "$*" >"$prefix/.specs"
  fi
}

# debian_install PACKAGE... installs the Debian packages that are missing.
debian_install() {
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    local sudo=()
    [[ $EUID == 0 ]] || sudo=(sudo)
    alone "${sudo[@]}" apt-get update -qq
    alone "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
  fi
}

# build_commands puts actionlint and actionlint-lsp in $scratch/bin.
build_commands() { go build -o "$scratch/bin/" ./cmd/...; }

# go_install FILE PACKAGE@VERSION [MODULE@VERSION...] builds a Go program at FILE, with the versions of the modules.
go_install() {
  [[ -x $1 ]] && return
  local module
  module=$(mktemp -d -p "$scratch")
  (cd "$module" && go mod init tools && go get "${@:2}" && go build -o "$1" "${2%@*}") >"$module/log" 2>&1 || fail "$(cat "$module/log")"
}

# use_python puts first on PATH the Python that the model of the loader runs on.
use_python() {
  conda_install python python=3.11 pyyaml=6.0 pydantic=2.13 mypy types-pyyaml
  PATH=$tools/python/bin:$PATH
}

# use_vscode puts code-server and Chromium on PATH.
use_vscode() {
  conda_install code-server code-server=4.114
  debian_install chromium fonts-dejavu-core
  # code-server starts no extension unless its own Node.js comes first. It also serves for the build.
  export PATH=$tools/code-server/bin:$PATH
}

# readme_block TEXT prints the README's code block that has TEXT, for this checkout and its last commit.
readme_block() {
  awk -v text="$1" '/^```/ { if (inside && index(block, text)) printf "%s", block; inside = !inside; block = ""; next }
    { block = block $0 "\n" }' README.md | sed "s|CHECKOUT|$PWD|; s|REV|$(git rev-parse HEAD)|"
}
