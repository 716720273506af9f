# `goreleaser release --snapshot --clean` builds the archives in dist/, and publishes nothing.
version: 2
project_name: actionlint

before:
  hooks:
    # The folders ignore themselves, since a release needs a clean checkout.
    - sh -c 'mkdir -p completions notices && echo "*" | tee completions/.gitignore >notices/.gitignore'
    - sh -c '.ci/notices ./cmd/... >notices/THIRD_PARTY_NOTICES.txt'
    - sh -c 'go run ./cmd/actionlint completion bash >completions/actionlint.bash'
    - sh -c 'go run ./cmd/actionlint completion zsh >completions/_actionlint'
    - sh -c 'go run ./cmd/actionlint completion fish >completions/actionlint.fish'
    - sh -c 'go run ./cmd/actionlint completion powershell >completions/actionlint.ps1'

builds:
  - &build
    id: actionlint
    main: ./cmd/actionlint
    binary: actionlint
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/cleveragents/actionlint/internal/version.stamped={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: actionlint-lsp
    main: ./cmd/actionlint-lsp
    binary: actionlint-lsp

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE
      - completions/*actionlint*
      - {src: notices/THIRD_PARTY_NOTICES.txt, strip_parent: true}

checksum:
  name_template: checksums.txt
