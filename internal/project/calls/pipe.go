package calls

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// inputRunners hand their standard input to a shell, now or later.
var inputRunners = strings.Fields("ssh su at batch crontab")

// pipesToRunner reports whether what a command prints is run, as in `echo "…" | sudo sh`.
func pipesToRunner(command *syntax.BinaryCmd) bool {
	receiver, isSimple := command.Y.Cmd.(*syntax.CallExpr)
	isPipe := command.Op == syntax.Pipe || command.Op == syntax.PipeAll
	if !isPipe || !isSimple || len(receiver.Args) == 0 {
		return false
	}
	if isOneOf(receiver.Args[0], wrappers) {
		return slices.ContainsFunc(receiver.Args, isInputRunner)
	}
	return isInputRunner(receiver.Args[0])
}

func isInputRunner(program *syntax.Word) bool {
	return isShell(programName(program.Lit())) || isOneOf(program, inputRunners)
}

func isOneOf(program *syntax.Word, names []string) bool {
	return slices.Contains(names, programName(program.Lit()))
}
