#!/usr/bin/env bash
# Runs the linters and type checkers on the Go, Python, Lua and shell code. vscode.sh has those for TypeScript.
source "$(dirname "$0")/../lib.sh"

conda_install linters golangci-lint=2.12 ruff shellcheck
debian_install lua-check
use_python

step "go vet and build, for each system"
for system in linux darwin windows; do
  GOOS=$system go vet -tags conformance ./...
  GOOS=$system go build -o "$scratch/$system/" ./cmd/...
done
GOOS=js GOARCH=wasm go vet ./lsp/... # the playground runs the server in a browser
go mod tidy -diff

step "golangci-lint"
"$tools/linters/bin/golangci-lint" run

step "ruff and mypy"
git ls-files -z '*.py' | xargs -0 "$tools/linters/bin/ruff" check --no-cache
git ls-files -z '*.py' | xargs -0 mypy --strict --cache-dir "$scratch/mypy"

step "luacheck and shellcheck"
git ls-files -z '*.lua' | xargs -0 luacheck --quiet --std luajit --globals vim --max-line-length 130 --
"$tools/linters/bin/shellcheck" --shell bash --external-sources --source-path SCRIPTDIR .ci/run .ci/lib.sh .ci/notices .ci/checks/*.sh integrations/*.sh bench/run bench/lsp/run examples/scripts/*.sh
