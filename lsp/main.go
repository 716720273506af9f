// Package lsp is the language server behind cmd/actionlint-lsp. [Main] is its only entry point.
// To lint from Go, import github.com/cleveragents/actionlint instead.
//
// This package translates between the Language Server Protocol and the core, and contains no
// checks. Below internal, jsonrpc reads and writes messages, workspace tracks the open buffers
// and the files on disk, and ide computes completions, hovers and renames in byte offsets.
package lsp

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"strconv"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/version"
)

const serverName = "actionlint-lsp"

const usage = `Usage: actionlint-lsp [--stdio]

The language server for CleverAgents action files. An editor starts it, and
talks to it over standard input and output.

  --stdio     use standard input and output (the default)
  --version   print the version
  --help      print this text
`

// Main runs the server until the client ends it, and returns the exit code.
func Main(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet(serverName, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Bool("stdio", true, "")
	clientProcess := flags.String("clientProcessId", "", "")
	wantsVersion := flags.Bool("version", false, "")
	logger := log.New(stderr, serverName+": ", 0)

	err := flags.Parse(arguments)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, usage)
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q: to lint files, run actionlint", flags.Arg(0))
	case *wantsVersion:
		_, err = fmt.Fprintln(stdout, serverName, version.String())
	default:
		s := newServer(disk.View, stdout, logger)
		s.clientProcess, _ = strconv.Atoi(*clientProcess) // without a number, no process is watched
		return s.serve(stdin)
	}
	if err != nil {
		logger.Printf("%v\n\n%s", err, usage)
		return 2
	}
	return 0
}
