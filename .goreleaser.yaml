# `goreleaser release --snapshot --clean` builds the archives in dist/, and publishes nothing.
version: 2
project_name: actionlint

before:
  hooks:
    # The folder ignores itself, since a release wants a clean checkout.
    - sh -c 'mkdir -p completions && echo "*" >completions/.gitignore'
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
    files: [README.md, LICENSE, completions/*actionlint*]

checksum:
  name_template: checksums.txt
