# A GitLab CI job that lints CleverAgents action files, and keeps the review as an artifact.
# Include it, and set the variables ACTIONLINT_URL and ACTIONLINT_REV. docs/ci.md has the others.
actionlint:
  image: golang:1.26
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: actionlint-$ACTIONLINT_REV
    paths: [.actionlint-bin]
    when: always
  before_script:
    - |
      if [ -n "$(git ls-files .actionlint-bin)" ]; then
        echo "Remove .actionlint-bin from git: a change must not bring the program that judges it." >&2
        exit 2
      fi
    - |
      if [ ! -x .actionlint-bin/actionlint ]; then
        sources=$(mktemp -d)
        git clone --quiet --no-checkout -- "${ACTIONLINT_URL:?}" "$sources"
        git -C "$sources" checkout --quiet "${ACTIONLINT_REV:?}" --
        mkdir -p .actionlint-bin
        cp "$sources"/integrations/*.sh .actionlint-bin
        GOOS='' GOARCH='' GOFLAGS='' GOWORK=off CGO_ENABLED=0 \
          go build -C "$sources" -trimpath -o "$PWD/.actionlint-bin/" ./cmd/actionlint
        rm -rf "$sources"
      fi
  script:
    - bash .actionlint-bin/gitlab.sh
  artifacts:
    when: always
    expose_as: actionlint review
    paths: [actionlint-review.md]
    reports:
      codequality: actionlint-code-quality.json
