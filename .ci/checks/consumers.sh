#!/usr/bin/env bash
# Uses what actionlint exports as others would: the JSON Schema, and the Go API from another module.
source "$(dirname "$0")/../lib.sh"

step "check-jsonschema takes the examples, and refuses a bad name, state, type and key"
conda_install check-jsonschema check-jsonschema=0.35
check() { "$tools/check-jsonschema/bin/check-jsonschema" --schemafile schema/action.schema.json "$@"; }
"$tools/check-jsonschema/bin/check-jsonschema" --check-metaschema schema/action.schema.json
check examples/actions/*.yaml
for mistake in 's/^name: .*/name: Coverage/' 's/^automation_profile: .*/state: draft/' 's/type: integer/type: number/' 's/^invariants:/rules:/'; do
  sed "$mistake" examples/actions/raise-coverage.yaml >"$scratch/bad.yaml"
  [[ $(check "$scratch/bad.yaml" || true) == *"Schema validation errors"* ]] || fail "it takes the mistake $mistake"
done

step "A program that uses the whole released Go API still compiles"
go vet ./testdata/released-api

step "The program in docs/go-api.md lints with a rule of its own"
checkout=$PWD
mkdir "$scratch/module"
awk '/^```/ { inside = ($0 == "```go"); next } inside' docs/go-api.md >"$scratch/module/main.go"
cd "$scratch/module"
go mod init example.com/own-rule
go mod edit -replace "github.com/cleveragents/actionlint=$checkout"
go mod tidy
go run . "$checkout/examples/actions" | tee found
grep --quiet 'update-dependencies.yaml:4:18: warning: .* \[unreviewed-change\]$' found || fail "the rule's finding is missing"
