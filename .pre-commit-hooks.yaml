# Each hook lints the whole folder, so that checks across files see every file. It always runs,
# since pre-commit tells no hook of a deleted file, and deleting a config can bring out findings.
# `files` serves those who set `always_run: false`.
- &actionlint
  id: actionlint
  name: actionlint
  description: Lint CleverAgents action files. Needs Go to build the linter.
  language: golang
  entry: actionlint --tracked # not in args, which a user's own replace
  args: [./actions]
  pass_filenames: false
  always_run: true
  verbose: true # or a hook that passes would hide its notes on what it could not check
  files: '(?i)\.ya?ml$'
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- <<: *actionlint
  id: actionlint-fix
  name: actionlint --fix
  description: Apply the safe fixes to CleverAgents action files, and report what remains.
  entry: actionlint --tracked --fix

- <<: *actionlint
  id: actionlint-changes
  name: actionlint --against HEAD
  description: Print the breaking and unsafe changes that a commit makes, without failing it.
  entry: >-
    actionlint --tracked --against HEAD --exit-zero
    --select breaking-change,loosened-safety,weakened-check,unchecked-change
  args: [] # the whole repository, since no other rule reports
  stages: [pre-commit, manual]

- <<: *actionlint
  id: actionlint-system
  description: Lint CleverAgents action files with the actionlint on PATH.
  language: system
