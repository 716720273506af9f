// Command actionlint-lsp is the language server for CleverAgents action files.
package main

import (
	"os"

	"github.com/cleveragents/actionlint/lsp"
)

func main() {
	protocol := os.Stdout
	os.Stdout = os.Stderr // a stray print would corrupt the protocol stream
	os.Exit(lsp.Main(os.Args[1:], os.Stdin, protocol, os.Stderr))
}
