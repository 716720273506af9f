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

find_base() {
  if [[ $ACTIONLINT_AGAINST ]]; then
    use_base "$ACTIONLINT_AGAINST"
  elif [[ $EVENT_BASE_BRANCH ]]; then
    # The event's commit can be older than the one that GitHub merged the pull request with.
    use_base "origin/$EVENT_BASE_BRANCH" || use_base "${EVENT_BASE_COMMIT:-$base}"
  elif [[ $EVENT_BASE_COMMIT ]]; then
    use_base "$EVENT_BASE_COMMIT"
  else
    use_push "$EVENT_BEFORE" "$GITHUB_REF_NAME" "${EVENT_DEFAULT_BRANCH:-$GITHUB_REF_NAME}"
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
