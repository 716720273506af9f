//go:build js && wasm

// Command server is the playground's language server. Its first argument is the workspace folder,
// and the others are the files in it. They are empty, since the page keeps each of them open.
package main

import (
	"os"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lsp"
)

func main() {
	memory := view.Memory{Working: os.Args[1], Files: map[string]string{}}
	for _, path := range os.Args[2:] {
		memory.Files[path] = ""
	}
	os.Exit(lsp.ServeMemory(memory, os.Stdin, os.Stdout, os.Stderr))
}
