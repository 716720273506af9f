#!/usr/bin/env bash
# The script of the job in gitlab-ci.yml, which puts the program beside it.
program=$(dirname "$0")/actionlint
source "$(dirname "$0")/common.sh"

warn() { echo "Warning: $1" >&2; }

find_base() {
  # The first is set only when HEAD is the merged result. Unlike the branch, both are in a fork's history too.
  local target=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
  if is_own_push "$ACTIONLINT_AGAINST" "$CI_COMMIT_BRANCH" "$CI_COMMIT_BEFORE_SHA" "$CI_COMMIT_SHA"; then
    use_push "$CI_COMMIT_BEFORE_SHA" "$CI_COMMIT_BRANCH" "$CI_DEFAULT_BRANCH"
  elif [[ $ACTIONLINT_AGAINST ]] && ! names_branch "$ACTIONLINT_AGAINST" "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"; then
    use_given "$ACTIONLINT_AGAINST"
  elif [[ $CI_MERGE_REQUEST_TARGET_BRANCH_NAME ]]; then
    use_base "${target:-origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME}"
  else
    use_push "$CI_COMMIT_BEFORE_SHA" "$CI_COMMIT_BRANCH" "$CI_DEFAULT_BRANCH"
  fi
}

find_base || true
print_findings text
# The first report waits outside the checkout, where the next run would read it as a caller.
reports=$(mktemp -d)
write_report gitlab "$reports/actionlint-code-quality.json"
write_report markdown actionlint-review.md
find "$reports" -type f -exec mv {} . \;
rmdir "$reports"
exit "$status"
