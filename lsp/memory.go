package lsp

import (
	"io"
	"log"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// ServeMemory is [Main] for the playground, which has no disk. The files are all that the server can see.
func ServeMemory(files view.Memory, stdin io.Reader, stdout, stderr io.Writer) int {
	return newServer(files.View(), stdout, log.New(stderr, serverName+": ", 0)).serve(stdin)
}
