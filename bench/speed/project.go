package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cleveragents/actionlint"
	"github.com/cleveragents/actionlint/schema"
)

// recipes are the policies of the documentation. Most actions of the corpus break two or three of them.
const recipes = `policies:
  reviewed-writes:
    when: {read_only: false}
    require: {review_actor: {type: string}}
  our-namespaces:
    require: {name: {pattern: "^(ops|data)/"}}
  no-full-auto:
    files: ["actions/0*/**"]
    require: {automation_profile: {not: {enum: [ci, full-auto]}}}
  keep-secrets:
    require: {invariants: {contains: {const: Never print secrets}}}
  described-arguments:
    require: {arguments: {items: {properties: {description: {minLength: 1}}}}}
`

// adopted has policies of the same forms that nearly every action meets, as in a team that has used them for a while.
var adopted = strings.NewReplacer(
	"{type: string}", `{type: [string, "null"]}`,
	"^(ops|data)/", "^[a-z]+/.*([^0]|[^0]0)$",
	"{contains: {const: Never print secrets}}", "{not: {contains: {const: Print secrets}}}",
	"description: {minLength", "name: {minLength",
)

const script = `#!/usr/bin/env bash
# Starts the nightly plans.
set -euo pipefail
project=${1:?usage: $0 PROJECT}
log() { printf '%%s %%s\n' "$(date +%%T)" "$*" >&2; }

log "starting in $project"
%s
if [[ -n ${FOLLOW_UP:-} ]]; then
  id=$(%s | jq -r .id)
  log "started $id"
fi
`

// projectFeatures times each feature that works across files or commits, over a plain run in the same repository.
func projectFeatures() {
	folder := filepath.Join(*work, "project")
	setUpProject(folder)
	features := []struct {
		name, prints string
		bound        float64
		flags        []string
	}{
		{"--against, with 10 changed", "breaking-change", 1.3, []string{"--against", "HEAD"}},
		{"1,000 calling scripts", "invalid-call", 1.3, []string{"--callers", "scripts"}},
		{"five policies that 1% of the actions break", "our-namespaces", 1.3, []string{"--config", "adopted.yaml"}},
		{"five policies that most actions break", "our-namespaces", 1.3, []string{"--config", "recipes.yaml"}},
		{"a baseline", "baseline", 1.15, []string{"--baseline", "baseline.json"}},
	}
	fmt.Println("10,000 files in a git repository, over a plain run")
	lintAll(folder, "--write-baseline", "baseline.json").warmUp()
	for _, feature := range features {
		c := lintAll(folder, feature.flags...)
		c.prints = feature.prints
		results := measure(10*time.Second, c, lintAll(folder))
		atMost(feature.name, results, feature.bound)
	}
	besideRelease("--against", lintAll(folder, "--against", "HEAD"))
	changedConfig(folder)
	unknownCalls()
	longBranches()
}

// unknownCalls times calls that each need a search for the name that was meant.
func unknownCalls() {
	sized := func(count int) command {
		folder := filepath.Join(*work, fmt.Sprint("unknown-", count))
		for i := range count {
			action := strings.Replace(head, "large", fmt.Sprint("deploy-service-", i), 1) + "description: Deploys\n"
			write(filepath.Join(folder, "actions", fmt.Sprintf("%d.yaml", i)), action)
		}
		write(filepath.Join(folder, "run.sh"), repeat("agents plan use local/depoly-service-#\n", count))
		args := []string{"--callers", "run.sh", "actions"}
		return command{name: "actionlint", folder: folder, args: args, exit: 1, prints: "Did you mean"}
	}
	results := measure(3*time.Second, sized(3000), sized(300))
	atMost("3,000 unknown calls and actions, over 300", results, 12)
}

// setUpProject adds scripts and configs to a corpus, commits it, and then archives ten actions.
func setUpProject(folder string) {
	actionFile := func(number int) string {
		return filepath.Join(folder, "actions", fmt.Sprintf("%02d", number/100), fmt.Sprintf("action-%d.yaml", number))
	}
	for i := range 1000 { // the corpus has its errors in files with odd numbers
		first := callOf(actionFile(10 * i))
		if i%20 == 0 {
			first += " --arg no_such=1"
		}
		text := fmt.Sprintf(script, first, callOf(actionFile(10*i+2)))
		write(filepath.Join(folder, "scripts", fmt.Sprintf("plan-%d.sh", i)), text)
	}
	write(filepath.Join(folder, "recipes.yaml"), recipes)
	write(filepath.Join(folder, "adopted.yaml"), adopted.Replace(recipes))
	for _, args := range []string{"init", "add .", "commit --message Corpus", "gc"} {
		git(folder, "", args)
	}
	for i := range 10 {
		path := actionFile(1000 * i)
		text, err := os.ReadFile(path)
		check(err)
		write(path, string(text)+"\nstate: archived\n")
	}
}

// callOf returns a call of the action in a file. A value is literal where one is easy to choose,
// and otherwise a variable.
func callOf(path string) string {
	action, err := actionlint.LoadFile(path, nil)
	if err != nil { // it needs a variable
		return `agents plan use "$action" "$project"`
	}
	call := "agents plan use " + action.Name.String() + ` "$project"`
	for _, argument := range action.RequiredArguments() {
		value := `"$value"`
		if argument.Type == schema.String && argument.Validate("billing") == nil {
			value = "billing"
		}
		call += " \\\n    --arg " + argument.Name + "=" + value
	}
	return call
}
