// Command actionlint-lsp is the language server for CleverAgents action files.
package main

import (
	"os"
	"runtime/debug"

	"github.com/cleveragents/actionlint/lsp"
)

func main() {
	// The server is idle most of the day, so its memory matters more than the collector's time.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	protocol := os.Stdout
	os.Stdout = os.Stderr // a stray print would corrupt the protocol stream
	os.Exit(lsp.Main(os.Args[1:], os.Stdin, protocol, os.Stderr))
}
