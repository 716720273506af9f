package actionlint_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/cleveragents/actionlint"
)

const deploy = `name: local/deploy
description: Deploy ${service} to ${STAGE}
strategyActor: local/planner
execution_actor: local/coder
definition_of_done: The health check passes.
arguments:
  - name: service
    required: true
`

func ExampleLinter_Lint() {
	linter, err := actionlint.New(actionlint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	found, err := linter.Lint("deploy.yaml", []byte(deploy))
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range found {
		fmt.Println(d)
		edit := d.Fixes[0].Edits[0]
		fmt.Println(deploy[edit.Range.Start.Offset:edit.Range.End.Offset], "->", edit.Text)
	}
	// Output:
	// deploy.yaml:3:1: warning: The key 'strategyActor' is deprecated. Rename it to 'strategy_actor' [camel-case-key]
	// strategyActor -> strategy_actor
}

func ExampleLinter_LintPaths() {
	linter, err := actionlint.New(actionlint.Options{Env: map[string]string{"WAREHOUSE": "analytics"}})
	if err != nil {
		log.Fatal(err)
	}
	found, err := linter.LintPaths(context.Background(), "examples/actions")
	fmt.Println(len(found), err)
	// Output: 0 <nil>
}

func ExampleRule() {
	describedArguments := actionlint.Rule{
		ID:       "undescribed-argument",
		Severity: actionlint.Warning,
		Check: func(pass *actionlint.Pass) {
			for i, argument := range pass.Action.Arguments {
				if argument.Description == "" {
					pass.Report("Describe the argument "+argument.Name, "arguments", i, "name")
				}
			}
		},
	}
	linter, err := actionlint.New(actionlint.Options{Rules: []actionlint.Rule{describedArguments}})
	if err != nil {
		log.Fatal(err)
	}
	found, err := linter.Lint("deploy.yaml", []byte(deploy))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found[len(found)-1])
	// Output: deploy.yaml:7:11: warning: Describe the argument service [undescribed-argument]
}

func ExampleLoad() {
	action, err := actionlint.Load([]byte(deploy), map[string]string{"STAGE": "staging"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(action.RenderDescription(map[string]any{"service": "billing"}))

	_, err = actionlint.Load([]byte(deploy+"state: draft\n"), nil)
	if refused, ok := errors.AsType[*actionlint.LoadError](err); ok {
		fmt.Println(refused.Diagnostics[0].Rule)
	}
	// Output:
	// Deploy billing to staging <nil>
	// invalid-state
}

func ExampleLoadFile() {
	action, err := actionlint.LoadFile("examples/actions/raise-coverage.yaml", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(action.Name.Namespace, action.Name.Name, action.State, action.OptionalArguments()[0].Default)
	// Output: local raise-coverage available 80
}
