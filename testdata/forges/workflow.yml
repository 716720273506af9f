# The two steps that the docs show. The rest lets .ci/checks/forges.sh give inputs and see the results.
name: Review
on: [pull_request, merge_group, push, workflow_dispatch]
permissions:
  contents: read
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: owner/actionlint@v1
        id: actionlint
        with:
          paths: ${{ env.WITH_PATHS }}
          against: ${{ env.WITH_AGAINST }}
          fail-on: ${{ env.WITH_FAIL_ON }}
          accept: ${{ env.WITH_ACCEPT }}
          sarif: ${{ env.WITH_SARIF }}
      - if: always()
        env:
          REVIEW: ${{ steps.actionlint.outputs.review }}
        run: |
          echo "Output: $(head -n 1 "$REVIEW")"
          echo "Commits: $(git rev-list --count HEAD)"
          echo "Left behind: [$(git status --porcelain; git rev-parse --verify --quiet MERGE_HEAD)]"
