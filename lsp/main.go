// Package lsp is the language server. It translates between the protocol and the core,
// and holds no check of its own.
package lsp

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"

	"github.com/cleveragents/actionlint/internal/version"
)

const serverName = "actionlint-lsp"

const usage = `Usage: actionlint-lsp [--stdio]

The language server for CleverAgents action files. An editor starts it, and
speaks the Language Server Protocol with it on standard input and output.

  --stdio     use standard input and output, as it does anyway
  --version   print the version
  --help      print this text
`

// Main runs the server until the client ends it, and returns the exit code.
func Main(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet(serverName, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Bool("stdio", true, "")
	flags.String("clientProcessId", "", "") // the end of stdin says as much
	wantsVersion := flags.Bool("version", false, "")
	logger := log.New(stderr, serverName+": ", 0)

	var err error
	switch err = flags.Parse(arguments); {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, usage)
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q: to lint files, run actionlint", flags.Arg(0))
	case *wantsVersion:
		_, err = fmt.Fprintln(stdout, serverName, version.String())
	default:
		return newServer(stdout, logger).serve(stdin)
	}
	if err != nil {
		logger.Printf("%v\n\n%s", err, usage)
		return 2
	}
	return 0
}
