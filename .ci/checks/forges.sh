#!/usr/bin/env bash
# Runs action.yml under act and integrations/gitlab-ci.yml under gitlab-ci-local, which stand in for the forges.
source "$(dirname "$0")/../lib.sh"

conda_install act act=0.2.87
conda_install gitlab 'nodejs>=22' rsync
gitlab=$tools/gitlab-ci-local-4.75
[[ -x $gitlab/node_modules/.bin/gitlab-ci-local ]] || PATH=$tools/gitlab/bin:$PATH \
  npm install --prefix "$gitlab" --ignore-scripts --no-audit --no-fund --loglevel error gitlab-ci-local@4.75

checkout=$PWD
stand_ins=$checkout/testdata/forges
export GIT_CONFIG_GLOBAL=$scratch/gitconfig
git config --global user.name Test
git config --global user.email test@example.com
git config --global init.defaultBranch main
git config --global advice.detachedHead false

# The linter as a forge gives it out: its files, and nothing that git ignores.
linter=$scratch/linter
mkdir "$linter" "$scratch/cache"
git ls-files -z --cached --others --exclude-standard -- . ':!:editors' ':!:testdata' |
  tar --create --null --ignore-failed-read --files-from - | tar --extract --directory "$linter"
git init --quiet --bare "$scratch/linter.git"
linter_git() { git --git-dir "$scratch/linter.git" --work-tree "$linter" "$@"; }
linter_git add --all
linter_git commit --quiet --message linter
linter_git tag v1

# action NAME [LINE] writes actions/NAME.yaml.
action() {
  printf '%s\n' "name: ops/$1" "description: Do $1" "strategy_actor: local/planner" \
    "execution_actor: local/coder" "definition_of_done: The work is done." "${@:2}" >"actions/$1.yaml"
}

# commit NAME [MESSAGE] commits everything, and keeps the commit's ID in ${id[NAME]}.
declare -A id
commit() {
  git add --all
  git commit --quiet --allow-empty --message "${2:-$1}"
  id[$1]=$(git rev-parse HEAD)
}

# empty_commits COUNT
empty_commits() { for _ in $(seq "$1"); do git commit --quiet --allow-empty --message more; done; }

# A branch may have this name, and no shell may run it.
# shellcheck disable=SC2016
release='release/$(touch${IFS}ran)'
origin=$scratch/origin
git init --quiet "$origin"
cd "$origin"
mkdir actions "other team"
action deploy "read_only: true"
action audit
action legacy
action report && mv actions/report.yaml "other team"
cp "$checkout/integrations/gitlab-ci.yml" actionlint.gitlab-ci.yml
sed -n '/^# .gitlab-ci.yml/,/^```/p' "$checkout/docs/ci.md" |
  sed "\$d; s|: URL|: file://$scratch/linter.git|; s|: REV|: v1|" >.gitlab-ci.yml
empty_commits 60
commit start
git switch --quiet --create "$release"
rm actions/legacy.yaml && commit release
git switch --quiet --create fix
action deploy && commit fix
git switch --quiet --detach "$release"
rm actions/audit.yaml && commit later
git branch --force "$release"
git merge --quiet --no-commit fix 2>/dev/null
commit merged
git switch --quiet --create long main
action deploy && commit accepted $'Let it write\n\nAction-Change: ops/deploy it must tag the release'
empty_commits 60
commit long
git switch --quiet --detach main
action audit "review_actor: local/critic" && commit dropped
git switch --quiet main
rm actions/legacy.yaml && commit removal
commit main
zeros=0000000000000000000000000000000000000000
gone=1234567890123456789012345678901234567890

# check_out COMMIT [FETCH_OPTION] makes a new checkout as a runner does. By default it has that one commit.
check_out() {
  cd "$(mktemp -d -p "$scratch")"
  git init --quiet
  git remote add origin "file://$origin"
  git fetch --quiet --no-tags "${2:---depth=1}" origin "${id[$1]}"
  git checkout --quiet -B checked-out FETCH_HEAD # act copies no empty folder, and git needs that of the refs
}

# expect passes|fails TEXT... judges the last run. Its log must have each TEXT, or not if that starts with "!".
log=$scratch/log
expect() {
  local text
  [[ $outcome == "$1" ]] || fail "the job $outcome:"$'\n'"$(cat "$log")"
  for text in "${@:2}"; do
    if [[ $text == !* ]]; then
      ! grep --quiet --fixed-strings -- "${text#!}" "$log"
    else
      grep --quiet --fixed-strings -- "$text" "$log"
    fi || fail "wanted '$text' in:"$'\n'"$(cat "$log")"
  done
}

# github EVENT FIELDS [ACT_OPTION...] runs the workflow. FIELDS are those of the event, in JSON.
github() {
  echo "{\"repository\": {\"default_branch\": \"main\"}, $2}" >"$scratch/event.json"
  outcome=passes
  ACT_DISABLE_VERSION_CHECK=1 "$tools/act/bin/act" "$1" --eventpath "$scratch/event.json" \
    --workflows "$stand_ins/workflow.yml" --platform ubuntu-latest=-self-hosted \
    --action-offline-mode --action-cache-path "$scratch/act" --no-cache-server --container-daemon-socket - \
    --local-repository "owner/actionlint@v1=$linter" \
    --local-repository "actions/cache@v4=$stand_ins/cache" \
    --local-repository "actions/setup-go@v6=$stand_ins/setup-go" \
    --env "STAND_IN_CACHE=$scratch/cache" --env "STAND_IN_GO=$(go env GOROOT)/bin" \
    "${@:3}" >"$log" 2>&1 || outcome=fails
}

# pull_request BRANCH COMMIT [ACT_OPTION...] is for a request into the branch.
pull_request() {
  local base="{\"ref\": \"$1\", \"sha\": \"${id[$2]}\"}"
  github pull_request "\"before\": \"$gone\", \"pull_request\": {\"base\": $base}" "${@:3}"
}

# push BRANCH BEFORE [ACT_OPTION...]
push() { github push "\"ref\": \"refs/heads/$1\", \"before\": \"$2\"" "${@:3}"; }

one_decision="## actionlint: 1 change needs a decision"

step "GitHub: a pull request in a shallow clone is compared with its target, on a runner whose Go is too old"
mkdir "$scratch/old-go"
ln -s "$(type -P true)" "$scratch/old-go/go"
check_out merged
pull_request "$release" release --env "PATH=$scratch/old-go:$PATH"
expect fails "Installed Go 1." "Build the program" "Summary - $one_decision" "Output: $one_decision" "Left behind: []" \
  "::warning title=actionlint (loosened-safety),file=actions/deploy.yaml" "!ops/audit" "!ops/legacy"

step "GitHub: a later run does not compile, and sees an acceptance that is 60 commits down"
check_out long
pull_request main start
expect passes "!Build the program" "it must tag the release" "!shallow"

step "GitHub: a merge queue"
check_out merged
github merge_group "\"merge_group\": {\"base_sha\": \"${id[later]}\"}"
expect fails "Summary - $one_decision" "ops/deploy" "!ops/audit"

step "GitHub: a push is compared with the commit before it, and fetches only some of the history"
check_out main
push main "${id[start]}"
expect fails "Summary - $one_decision" "ops/legacy" "Commits: 50"

step "GitHub: a new branch is compared with the default one, and a full clone stays full"
check_out fix --quiet
push fix $zeros
expect fails "origin/main" "2 changes need a decision" "Commits: 63"

step "GitHub: a force push that only drops a commit"
check_out start
push main "${id[dropped]}"
expect fails "Summary - $one_decision" "review_actor" "Left behind: []"

step "GitHub: a force push whose old commit is gone"
check_out long
push long $gone
expect passes "::warning title=actionlint::The commit before" "origin/main"
check_out main
push main $gone
expect fails "the run did not complete" "cannot be fetched"

step "GitHub: with nothing to compare, it says so"
github workflow_dispatch '"ref": "refs/heads/main"'
expect passes "There was nothing to compare"

step "GitHub: the inputs"
check_out fix
push fix $zeros --env "WITH_AGAINST=$release" --env WITH_FAIL_ON=error --env WITH_SARIF="$scratch/log.sarif" \
  --env WITH_PATHS=$'actions\nother team\n'
expect passes "Summary - $one_decision" "Checked 3 files" "Left behind: []"
grep --quiet '"ruleId":"loosened-safety"' "$scratch/log.sarif" || fail "the SARIF log lacks the finding"
echo kept >>.git/info/exclude
mkdir "actions/audit.yaml actions" # a change must not choose how the paths are split
touch "actions/audit.yaml actions/kept"
# shellcheck disable=SC2016
push fix $zeros --env WITH_AGAINST=HEAD~2 --env WITH_PATHS="actions/audit.yaml actions" \
  --env WITH_ACCEPT=$'ops/legacy\nops/deploy $(touch${IFS}ran)\n'
expect passes "2 changes accepted" "Left behind: []"

# script VARIABLE=VALUE... runs the action's last step by itself, which is quicker than act.
mkdir "$scratch/actionlint-bin"
go build -C "$checkout" -o "$scratch/actionlint-bin/" ./cmd/actionlint
script() {
  outcome=passes
  env RUNNER_TEMP="$scratch" GITHUB_STEP_SUMMARY=/dev/stdout GITHUB_OUTPUT=/dev/null GITHUB_REPOSITORY=team/agents \
    GITHUB_REF_TYPE=branch ACTIONLINT_PATHS=actions EVENT_DEFAULT_BRANCH=main "$@" \
    bash "$checkout/integrations/github.sh" check 2>&1 | cat >"$log" || outcome=fails
}

step "GitHub: a target branch that has the change, in a fork or after the merge, is not the base"
git -C "$origin" branch landed "${id[fix]}"
check_out fix
script EVENT_BASE_BRANCH=landed "EVENT_BASE_COMMIT=${id[release]}" "EVENT_HEAD_COMMIT=${id[fix]}"
expect fails "$one_decision" "ops/deploy"
script EVENT_BASE_BRANCH=landed "EVENT_BASE_COMMIT=${id[release]}" "EVENT_HEAD_REPOSITORY=${scratch##*/}/origin"
expect fails "$one_decision" "ops/deploy"
script EVENT_BASE_BRANCH=landed "EVENT_BASE_COMMIT=${id[release]}" "EVENT_HEAD_REPOSITORY=${scratch##*/}/origin" \
  ACTIONLINT_AGAINST=landed
expect fails "$one_decision" "ops/deploy"
squashed=(EVENT_BASE_BRANCH=landed "EVENT_BASE_COMMIT=${id[release]}" "EVENT_HEAD_COMMIT=$gone")
script "${squashed[@]}" EVENT_IS_MERGED=true
expect fails "$one_decision" "ops/deploy"
script "${squashed[@]}" EVENT_IS_MERGED=false # as on pull_request_target, which checks out the target
expect passes "nothing to compare"
check_out merged
script EVENT_BASE_BRANCH=landed "EVENT_BASE_COMMIT=${id[release]}" "EVENT_HEAD_COMMIT=${id[fix]}"
expect fails "$one_decision" "ops/deploy" "!ops/audit"
check_out fix

step "GitHub: a tag does not pass for a branch, and one that moves is compared with the default branch"
git -C "$origin" tag landed "${id[fix]}"
script ACTIONLINT_AGAINST=landed
expect fails "of a branch and of a tag"
script ACTIONLINT_AGAINST=refs/heads/landed
expect passes
check_out start
script GITHUB_REF_TYPE=tag GITHUB_REF_NAME=stable "EVENT_BEFORE=${id[dropped]}"
expect passes

step "GitHub: a given tag is taken from the remote, and not from an earlier job"
git -C "$origin" tag --annotate --message moved released "${id[release]}"
for name in released refs/tags/released; do
  check_out fix
  git tag released
  script "ACTIONLINT_AGAINST=$name"
  expect fails "$one_decision" "ops/deploy"
done

step "GitHub: a given branch is not compared with itself, and is found without a fetch"
check_out main
pushed=(GITHUB_REF_NAME=main "EVENT_BEFORE=${id[start]}" "GITHUB_SHA=$(git rev-parse HEAD)")
for name in main refs/remotes/origin/main; do
  script "ACTIONLINT_AGAINST=$name" "${pushed[@]}"
  expect fails "$one_decision" "ops/legacy"
done
check_out main
script ACTIONLINT_AGAINST=main "${pushed[@]}" "GITHUB_SHA=${id[removal]}" # a later push is checked out
expect fails "$one_decision" "ops/legacy"
script ACTIONLINT_AGAINST=refs/heads/main "${pushed[@]}" GITHUB_REF_TYPE=tag # which only has the branch's name
expect passes "nothing to compare"
script ACTIONLINT_AGAINST=main GITHUB_REF_NAME=main "EVENT_BEFORE=$gone" "GITHUB_SHA=$gone" # a second repository
expect passes "nothing to compare"
check_out fix
script "ACTIONLINT_AGAINST=$release" "EVENT_BASE_BRANCH=$release" "GITHUB_REF_NAME=$release" \
  "GITHUB_SHA=${id[release]}" "EVENT_BEFORE=${id[fix]}" # on pull_request_target, with the head checked out
expect fails "$one_decision" "ops/deploy"
check_out fix --quiet
git update-ref refs/remotes/origin/stable "${id[release]}"
git remote set-url origin "$scratch/unreachable"
for name in stable refs/heads/stable; do
  script "ACTIONLINT_AGAINST=$name"
  expect fails "$one_decision" "ops/deploy"
done

step "GitHub: a partial clone gets the old files, also after a force push"
git -C "$origin" config uploadpack.allowFilter true
check_out long --filter=blob:none
script EVENT_BASE_BRANCH=main
expect passes "it must tag the release"
check_out start --filter=blob:none
script GITHUB_REF_NAME=main "EVENT_BEFORE=${id[dropped]}"
expect fails "$one_decision" "After a force push"

step "GitHub: the history is fetched in the repository around a submodule"
check_out fix
git -c protocol.file.allow=always submodule --quiet add "file://$origin" shared
outcome=passes
ACTIONLINT_PATHS="shared actions" bash -c 'source "$0" && use_base origin/main' "$checkout/integrations/common.sh" &&
  git merge-base origin/main HEAD >"$log" || outcome=fails
expect passes "${id[start]}"

# gitlab VARIABLE=VALUE... runs the pipeline in the checkout, and adds the review to the log.
gitlab() {
  local variables=(CI_DEFAULT_BRANCH=main "$@")
  rm -f actionlint-review.md
  outcome=passes
  PATH=$tools/gitlab/bin:$PATH "$gitlab/node_modules/.bin/gitlab-ci-local" --force-shell-executor --shell-isolation \
    --no-color --no-cleanup "${variables[@]/#/--variable=}" >"$log" 2>&1 || outcome=fails
  [[ ! -f actionlint-review.md ]] || cat actionlint-review.md >>"$log"
}

step "GitLab: a merge request is compared with its target, and leaves the review and the report"
check_out fix
gitlab CI_PIPELINE_SOURCE=merge_request_event CI_COMMIT_BRANCH= \
  GOFLAGS=-mod=vendor CI_MERGE_REQUEST_TARGET_BRANCH_NAME=release "CI_MERGE_REQUEST_DIFF_BASE_SHA=${id[release]}"
expect fails "$one_decision" "warning[loosened-safety]" "!ops/legacy"
grep --quiet --recursive loosened-safety .gitlab-ci-local --include actionlint-code-quality.json ||
  fail "the code quality report lacks the finding"

step "GitLab: a fork's own branch does not pass for the target that the job names"
gitlab CI_PIPELINE_SOURCE=merge_request_event CI_COMMIT_BRANCH= ACTIONLINT_AGAINST=fix \
  CI_MERGE_REQUEST_TARGET_BRANCH_NAME=fix "CI_MERGE_REQUEST_DIFF_BASE_SHA=${id[release]}"
expect fails "$one_decision" "warning[loosened-safety]"

step "GitLab: a push to the default branch, also if that is the given base, with the program from the cache"
git fetch --quiet --depth=1 origin main
git checkout --quiet FETCH_HEAD
gitlab CI_COMMIT_BRANCH=main "CI_COMMIT_BEFORE_SHA=${id[start]}" ACTIONLINT_URL=/nowhere
expect fails "$one_decision" "ops/legacy"
gitlab CI_COMMIT_BRANCH=main "CI_COMMIT_BEFORE_SHA=${id[start]}" ACTIONLINT_AGAINST=main
expect fails "$one_decision" "ops/legacy"

step "GitLab: a change cannot bring its own program"
mkdir -p .actionlint-bin
echo "exit 0" >.actionlint-bin/gitlab.sh
git add .actionlint-bin/gitlab.sh
gitlab CI_COMMIT_BRANCH=main
expect fails "> Remove .actionlint-bin from git"
