#!/usr/bin/env bash
# The steps of action.yml. The argument names one.
program=$RUNNER_TEMP/actionlint-bin/actionlint
source "$(dirname "$0")/common.sh"

warn() { echo "::warning title=actionlint::$1"; }

# identify names the cache after the sources, since a tag or a branch can move.
identify() {
  cd "$GITHUB_ACTION_PATH"
  local digest
  digest=$(find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z |
    xargs -0 git hash-object --no-filters -- | git hash-object --stdin)
  {
    echo "key=cleveragents-actionlint-$RUNNER_OS-$RUNNER_ARCH-$digest"
    sed -n 's/^go /go-version=/p' go.mod
    # A Go that knows this setting fetches the version that go.mod asks for.
    if [[ $(cd / && go env GOTOOLCHAIN 2>/dev/null) ]]; then echo has-go=true; fi
  } >>"$GITHUB_OUTPUT"
}

# build leaves out the settings that the job has for its own Go code.
build() {
  GOOS='' GOARCH='' GOFLAGS='' GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0 \
    go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/actionlint-bin/" ./cmd/actionlint
}

is_fork_checked_out() {
  local url
  url=$(in_repository remote get-url origin)
  [[ $EVENT_HEAD_REPOSITORY != "$GITHUB_REPOSITORY" && ${url%.git} == *[/:]"$EVENT_HEAD_REPOSITORY" ]]
}

# A squash or a rebase leaves no commit of the pull request in the branch, and only the event tells of it.
is_merged() {
  is_ancestor "$EVENT_HEAD_COMMIT" "$base" && return
  [[ $EVENT_IS_MERGED == true ]] && is_ancestor HEAD "$base"
}

# target_before_merge prints the commit that the pull request was merged with, if HEAD shows it, or else the event's.
target_before_merge() {
  if [[ $(id_of HEAD^2) == "$EVENT_HEAD_COMMIT" ]]; then
    in_repository rev-parse HEAD^1
  else
    echo "$EVENT_BASE_COMMIT"
  fi
}

# use_target prefers the branch, since the event's commit can be older than the one that GitHub merged the pull request
# with. But a fork has its own branch of that name, and when a job runs after the merge the branch has the change.
use_target() {
  if is_fork_checked_out || ! use_base "origin/$EVENT_BASE_BRANCH"; then
    use_base "${EVENT_BASE_COMMIT:-$base}"
  elif is_merged; then
    use_base "$(target_before_merge)"
  fi
}

find_base() {
  local default_branch=${EVENT_DEFAULT_BRANCH:-$GITHUB_REF_NAME}
  local branch=$GITHUB_REF_NAME
  # On pull_request_target the ref is the target, while the commit "before" is the pull request's last head.
  if [[ $GITHUB_REF_TYPE == tag || $EVENT_BASE_BRANCH ]]; then branch=; fi
  if is_own_push "$ACTIONLINT_AGAINST" "$branch" "$EVENT_BEFORE" "$GITHUB_SHA"; then
    use_push "$EVENT_BEFORE" "$GITHUB_REF_NAME" "$default_branch"
  elif [[ $ACTIONLINT_AGAINST ]] && ! names_branch "$ACTIONLINT_AGAINST" "$EVENT_BASE_BRANCH"; then
    use_given "$ACTIONLINT_AGAINST"
  elif [[ $EVENT_BASE_BRANCH ]]; then
    use_target
  elif [[ $EVENT_BASE_COMMIT ]]; then
    use_base "$EVENT_BASE_COMMIT"
  elif [[ $GITHUB_REF_TYPE == tag ]]; then
    use_base "origin/$default_branch"
  else
    use_push "$EVENT_BEFORE" "$GITHUB_REF_NAME" "$default_branch"
  fi
}

check() {
  local review
  review=$(mktemp -d "$RUNNER_TEMP/actionlint-XXXXXX")/review.md
  find_base || true
  print_findings github
  write_report markdown "$review"
  if [[ $ACTIONLINT_SARIF ]]; then write_report sarif "$ACTIONLINT_SARIF"; fi
  if [[ -f $review ]]; then
    cat "$review" >>"$GITHUB_STEP_SUMMARY"
    echo "review=$review" >>"$GITHUB_OUTPUT"
  fi
  exit "$status"
}

"$1"
