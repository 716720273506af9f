// Command actionlint lints CleverAgents action files.
package main

import (
	"os"

	"github.com/cleveragents/actionlint/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
