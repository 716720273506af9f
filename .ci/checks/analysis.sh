#!/usr/bin/env bash
# Runs the linters and type checkers on the Go, Python, Lua and shell code. vscode.sh has those for TypeScript.
source "$(dirname "$0")/../lib.sh"

conda_install linters golangci-lint=2.12 ruff shellcheck
debian_install lua-check
use_python

# go.mod keeps the benchmarks out of ./..., so they are named.
packages=(./... ./bench/floor ./bench/speed ./lsp/internal/lspbench)
programs=$(go list -f '{{if eq .Name "main"}}{{.ImportPath}}{{end}}' ./...)
[[ $programs == "$(go list ./cmd/...)" ]] || fail "go install ./... would install more than cmd: $programs"

step "go vet and build, for each system"
for system in linux darwin windows; do
  GOOS=$system go vet -tags conformance "${packages[@]}"
  GOOS=$system go build -o "$scratch/$system/" ./cmd/...
done
GOOS=js GOARCH=wasm go vet ./lsp/... # the playground runs the server in a browser
go mod tidy -diff

step "golangci-lint"
"$tools/linters/bin/golangci-lint" run "${packages[@]}"

step "ruff and mypy"
git ls-files -z '*.py' | xargs -0 "$tools/linters/bin/ruff" check --no-cache
git ls-files -z '*.py' | xargs -0 mypy --strict --cache-dir "$scratch/mypy"

step "luacheck and shellcheck"
git ls-files -z '*.lua' | xargs -0 luacheck --quiet --std luajit --globals vim --max-line-length 130 --
"$tools/linters/bin/shellcheck" --shell bash --external-sources --source-path SCRIPTDIR .ci/run .ci/lib.sh .ci/notices .ci/checks/*.sh integrations/*.sh docs/images/make bench/run bench/lsp/run examples/scripts/*.sh
