name: actionlint for CleverAgents
description: Lint CleverAgents action files, and review what a pull request or a push changes in them.

inputs:
  paths:
    description: The files and folders to check, separated by spaces on one line, or else one to a line.
    default: .
  against:
    description: The branch, tag or full commit ID to compare with. By default the event decides.
  fail-on:
    description: The least severity that fails the step. It is error, warning, info or never.
    default: warning
  accept:
    description: The names or paths whose changes are intended, separated by commas, spaces or lines.
  sarif:
    description: A file to write a SARIF log to.

outputs:
  review:
    description: The path of the review, a Markdown file that fits in a comment.
    value: ${{ steps.check.outputs.review }}

# No expression may stand in a script, where a branch's name or an input would be run as code.
runs:
  using: composite
  steps:
    - name: Identify this version
      id: version
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/integrations/github.sh" identify

    - name: Restore the program
      id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.version.outputs.key }}
        path: ${{ runner.temp }}/actionlint-bin

    # This changes the PATH of the job's later steps, so it is only for a runner that lacks Go.
    - name: Install Go
      if: steps.cache.outputs.cache-hit != 'true' && steps.version.outputs.has-go != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: ${{ steps.version.outputs.go-version }}
        cache: false

    - name: Build the program
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/integrations/github.sh" build

    # actions/cache itself would save only after a job that passed.
    - name: Save the program
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.version.outputs.key }}
        path: ${{ runner.temp }}/actionlint-bin

    - name: Check
      id: check
      shell: bash
      env:
        ACTIONLINT_PATHS: ${{ inputs.paths }}
        ACTIONLINT_AGAINST: ${{ inputs.against }}
        ACTIONLINT_FAIL_ON: ${{ inputs.fail-on }}
        ACTIONLINT_ACCEPT: ${{ inputs.accept }}
        ACTIONLINT_SARIF: ${{ inputs.sarif }}
        EVENT_BASE_BRANCH: ${{ github.event.pull_request.base.ref }}
        EVENT_BASE_COMMIT: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        EVENT_HEAD_COMMIT: ${{ github.event.pull_request.head.sha }}
        EVENT_HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
        EVENT_IS_MERGED: ${{ github.event.pull_request.merged }}
        EVENT_BEFORE: ${{ github.event.before }}
        EVENT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/integrations/github.sh" check
