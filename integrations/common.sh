# Shared by github.sh and gitlab.sh: finding the base, fetching its history, and running actionlint.
# Whoever sources it defines warn, and sets program. It keeps to bash 3.2, which macOS has.
set -eo pipefail
export GIT_TERMINAL_PROMPT=0
merge_head= # set after a force push

# Line breaks separate the paths, or spaces if there is none.
# The split must not depend on which files exist, since the change under review controls that.
paths=()
if [[ $ACTIONLINT_PATHS == *$'\n'* ]]; then
  while read -r line; do
    [[ -z $line ]] || paths+=("$line")
  done <<<"${ACTIONLINT_PATHS//$'\r'/}"
else
  read -r -a paths <<<"${ACTIONLINT_PATHS//$'\r'/}"
fi

# The checkout may be in a folder of the workspace. Git itself must not look for it from a folder of the change,
# which could pass for a bare repository and have settings of its own.
repository=${paths[0]:-.}
until [[ -e $repository/.git || $repository == [./] ]]; do repository=$(dirname -- "$repository"); done
in_repository() { git -C "$repository" "$@"; }
# A submodule belongs to the repository around it.
while [[ ! $repository -ef . ]] && outer=$(in_repository rev-parse --show-superproject-working-tree) && [[ $outer ]]; do
  repository=$outer
done

id_of() { in_repository rev-parse --verify --quiet --end-of-options "$1"; }
has_commit() { id_of "$1^{commit}" >/dev/null; }
is_ancestor() { in_repository merge-base --is-ancestor "$1" "$2" 2>/dev/null; }
is_shallow() { [[ $(in_repository rev-parse --is-shallow-repository) == true ]]; }

# fetch DEPTH REFSPEC... leaves a full clone full.
fetch() {
  local options=(--quiet --no-tags --no-recurse-submodules)
  if is_shallow; then options+=("--depth=$1"); fi
  in_repository fetch "${options[@]}" -- origin "${@:2}"
}

# cut_ends REVISION... prints the commits at which the history stops, since those seem to have no parent.
cut_ends() { in_repository rev-list --max-parents=0 --end-of-options "$@"; }

# deepen fetches until all that lies between the base and HEAD is there, since any message may accept a change.
deepen() {
  local depth ends
  for depth in 50 1000 2147483647; do
    is_shallow || return 0
    if has_commit "$base"; then
      [[ $(cut_ends "$base...HEAD") ]] || return 0
      ends=$(cut_ends HEAD "$base")
    else
      ends=$(cut_ends HEAD)
    fi
    # shellcheck disable=SC2086 # the IDs are words
    fetch "$depth" $ends || return 0
  done
}

# use_base REF sets base, and fetches what the checkout lacks for it. It fails if there is no such commit.
use_base() {
  base=$1
  case $base in
  HEAD | HEAD[~^]*) ;;
  origin/*) fetch 50 "+refs/heads/${base#origin/}:refs/remotes/$base" || true ;;
  *)
    if ! has_commit "$base"; then
      fetch 50 "$base" || return 1
      base=$(in_repository rev-parse 'FETCH_HEAD^{commit}')
    fi
    ;;
  esac
  if [[ $base == HEAD* ]] || has_commit "$base"; then deepen; fi
  has_commit "$base" || return 1
  if [[ $base =~ ^[0-9a-f]{40,}$ ]]; then base=$(in_repository rev-parse --short=12 "$base"); fi
}

# use_given REF is use_base for a name from the job, where a tag must not pass for the branch that was meant.
use_given() {
  local matches patterns=("refs/heads/$1" "refs/tags/$1")
  [[ $1 != refs/* ]] || patterns=("$1")
  matches=$(in_repository ls-remote --refs -- origin "${patterns[@]}" 2>/dev/null) || true
  if [[ $matches == *$'\n'* ]]; then
    warn "The base's name is that of a branch and of a tag. Put refs/heads/ or refs/tags/ before it."
    exit 2
  fi
  # The checkout may have that name at another commit: from an earlier job, or for the change itself.
  local remote=${matches%%$'\t'*}
  if [[ $remote ]] && has_commit "$1" && [[ $(id_of "$1") != "$remote" ]]; then
    use_base "$remote"
    return
  fi
  # Without credentials nothing can be fetched, but a full checkout has the branch under origin.
  local fetched=origin/${1#refs/heads/}
  use_base "$1" || { has_commit "$fetched" && base=$fetched; }
}

# names_branch NAME BRANCH reports whether a name from the job stands for the branch.
names_branch() {
  case $1 in
  "$2" | "origin/$2" | "refs/heads/$2" | "refs/remotes/origin/$2") [[ $2 ]] ;;
  *) return 1 ;;
  esac
}

# is_own_push BASE BRANCH BEFORE AFTER reports whether the checkout is a push to the very branch that the base names,
# which would be compared with itself. A later push or an earlier step may have added commits.
is_own_push() {
  local base # use_base is here only to fetch the history
  names_branch "$1" "$2" || return 1
  [[ $3 == *[^0]* ]] || return 1
  use_base "$4" 2>/dev/null && is_ancestor "$4" HEAD
}

# use_push BEFORE BRANCH DEFAULT_BRANCH sets the base of a push. BEFORE is empty or zeros for a new branch.
use_push() {
  if [[ $1 != *[^0]* ]]; then
    use_base "origin/$3"
  elif use_base "$1"; then
    is_ancestor "$base" HEAD || include_dropped_commits
  elif [[ $2 != "$3" ]]; then
    warn "The commit before this force push is gone, so the branch is compared with the default branch."
    use_base "origin/$3"
  else
    warn "The commit before this push cannot be fetched. If a force push dropped it, give a commit's ID as 'against'."
  fi
}

# After a force push --against would start where the two histories part, and miss what the dropped commits had.
# With the old commit in MERGE_HEAD, actionlint sees a merge in progress, and takes that commit for the base.
include_dropped_commits() {
  merge_head=$(in_repository rev-parse --absolute-git-dir)/MERGE_HEAD
  trap 'rm -f "$merge_head"' EXIT
  in_repository rev-parse "$base" >"$merge_head"
}

# fetch_old_files is for a partial clone, as a sparse checkout makes. Git fetches the files that a diff needs.
fetch_old_files() {
  [[ $(in_repository config remote.origin.promisor) == true ]] || return 0
  local options=(--no-ext-diff --no-textconv --end-of-options)
  local range=$base...HEAD
  [[ ! $merge_head ]] || range=$base..HEAD
  in_repository diff "${options[@]}" "$range" -- >/dev/null
  if [[ $(in_repository rev-list -i --grep=Action-Change --end-of-options "$base..HEAD" --) ]]; then
    in_repository log --cc "${options[@]}" "$base..HEAD" -- >/dev/null
  fi
}

# shellcheck disable=SC2154 # program is set by the script that sources this
lint() {
  "$program" --against="$base" --fail-on="${ACTIONLINT_FAIL_ON:-warning}" \
    --accept="${ACTIONLINT_ACCEPT//[$'\r\n']/,}" "$@" -- "${paths[@]}"
}

# print_findings FORMAT sets status. A base that could not be had makes that 2, and actionlint says why.
print_findings() {
  fetch_old_files || true
  status=0
  lint --format="$1" || status=$?
  if [[ $merge_head && $status == 1 ]]; then
    warn "After a force push, what the dropped commits had counts as removed. For such a finding, use 'accept'."
  fi
}

# write_report FORMAT FILE comes after print_findings, and speaks only of a failure of its own.
write_report() {
  local messages own=0
  messages=$(lint --format="$1" --output="$2" 2>&1 >/dev/null) || own=$?
  if ((own > status)); then
    printf '%s\n' "$messages" >&2
    status=$own
  fi
}
