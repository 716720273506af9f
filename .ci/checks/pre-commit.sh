#!/usr/bin/env bash
# Installs the hooks of the last commit from a git URL, and makes real commits against them.
source "$(dirname "$0")/../lib.sh"
conda_install pre-commit pre-commit=4.7

pre_commit=$tools/pre-commit/bin/pre-commit
url=file://$PWD
revision=$(git rev-parse HEAD)
"$pre_commit" validate-manifest .pre-commit-hooks.yaml
build_commands

# pre-commit gives Go an empty GOPATH, which would download every module again.
GOMODCACHE=$(go env GOMODCACHE)
export GOMODCACHE PRE_COMMIT_HOME=$scratch/cache GIT_CONFIG_GLOBAL=$scratch/gitconfig
git config --global user.name Test
git config --global user.email test@example.com
git config --global init.defaultBranch main

# project HOOK starts a repository with one good action. HOOK is the hook's entry in the config.
project() {
  cd "$(mktemp -d -p "$scratch")"
  git init --quiet
  echo "repos: [{repo: '$url', rev: '$revision', hooks: [{$1}]}]" >.pre-commit-config.yaml
  action actions/good.yaml local/good
  git add --all
  git commit --quiet --message start
  "$pre_commit" install >/dev/null
}

# action PATH NAME [LINE]
action() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "name: $2" "description: A sample" "strategy_actor: local/strategist" \
    "execution_actor: local/executor" "definition_of_done: The work is done." "${@:3}" >"$1"
}

# commit passes|blocked TEXT commits everything. The hook's output must have TEXT.
commit() {
  local before outcome=passes output
  before=$(git rev-parse HEAD)
  git add --all
  output=$(git commit --message change 2>&1) || true
  [[ $(git rev-parse HEAD) != "$before" ]] || outcome=blocked
  [[ $outcome == "$1" && $output == *"$2"* ]] || fail "wanted '$1' with '$2', got '$outcome':"$'\n'"$output"
}

step "The README's quick start leads to a hook that fails"
start=$(readme_block "actionlint --init")
hook=$(readme_block "repos:")
mistaken=$(readme_block "name: ops/deploy")
cd "$(mktemp -d -p "$scratch")"
git init --quiet
GOBIN=$scratch/installed PATH=$scratch/installed:$PATH bash -e -c "$start" >/dev/null
echo "$hook" >.pre-commit-config.yaml
git commit --quiet --allow-empty --message start
"$pre_commit" install >/dev/null
commit passes Passed
echo "$mistaken" >actions/deploy.yaml
commit blocked unknown-placeholder

step "actionlint blocks a bad commit, and passes a good one"
project "id: actionlint"
action actions/new.yaml local/new "readOnly: true"
commit blocked camel-case-key
action actions/new.yaml local/new "read_only: true"
commit passes Passed

step "It sees files that the commit does not touch"
action actions/copy.yaml local/good
commit blocked duplicate-name
rm actions/copy.yaml

step "It runs when a commit only deletes the config"
echo "rules: {camel-case-key: off}" >.actionlint.yaml
action actions/new.yaml local/new "readOnly: true"
commit passes Passed
rm .actionlint.yaml
commit blocked camel-case-key

step "With always_run off, it runs for YAML in any letter case and for the config"
project "id: actionlint, always_run: false"
echo text >notes.txt
commit passes Skipped
echo "rules: {no-such-rule: off}" >.actionlint.yaml
commit blocked no-such-rule
rm .actionlint.yaml
action actions/LOUD.YML local/loud "readOnly: true"
commit blocked camel-case-key

step "args names another folder"
project "id: actionlint, args: [plans]"
action plans/plan.yaml local/plan
action actions/bad.yaml local/bad "readOnly: true"
commit passes Passed
action plans/plan.yaml local/plan "readOnly: true"
commit blocked plans/plan.yaml

# fixes FOLDER
fixes() {
  action "$1/new.yaml" local/new "readOnly: true # kept"
  commit blocked "files were modified by this hook"
  commit passes Passed
  [[ $(git show "HEAD:$1/new.yaml") == *"read_only: true # kept" ]] || fail "the key in $1 was not fixed"
}

step "actionlint-fix fixes a camelCase key, with other args too"
project "id: actionlint-fix"
fixes actions
project "id: actionlint-fix, args: [plans]"
fixes plans

step "The hooks leave untracked files and configs alone, and let the last action go"
project "id: actionlint-fix"
action actions/draft.yaml local/good "readOnly: true"
echo "rules: {no-such-rule: off}" >.actionlint.yaml
git commit --quiet --allow-empty --message untracked >/dev/null 2>&1 || fail "untracked files blocked a commit"
grep --quiet readOnly actions/draft.yaml || fail "an untracked file was rewritten"
rm -r actions .actionlint.yaml
commit passes Passed

step "A hook that passes shows its notes"
action plans/plan.yaml local/plan
mkdir actions
echo text >actions/README.md
commit passes "No action is in the paths given"

step "With a policy and a baseline, only new findings block"
project "id: actionlint"
printf '%s\n' "baseline: known.json" "policies: {reviewed: {require: {review_actor: {type: string}}}}" >.actionlint.yaml
"$scratch/bin/actionlint" --write-baseline known.json
git mv actions/good.yaml actions/moved.yaml
commit passes Passed
action actions/new.yaml local/new
commit blocked "[reviewed]"

step "actionlint-changes prints a risky change, and lets it pass"
project "id: actionlint-changes"
action actions/good.yaml local/good "automation_profile: full-auto"
commit passes loosened-safety
rm -r actions
commit passes breaking-change

step "actionlint-system runs the binary on PATH"
project "id: actionlint-system"
PATH=$scratch/bin:$PATH
action actions/new.yaml local/new "readOnly: true"
commit blocked camel-case-key
action actions/new.yaml local/new
commit passes Passed
