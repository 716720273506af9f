package calls

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// function is what a script's own function does with its arguments. It may have the name of a printer or a wrapper.
type function struct {
	// runsThem is true of log() { echo "+ $*"; "$@"; }
	runsThem bool
	// addsToThem is true of agents() { command agents "$@" --arg region=eu; }
	addsToThem bool
}

// functionsIn returns the functions that a script defines outside others, by their names.
func functionsIn(tree *syntax.File, script excerpt) map[string]function {
	if !strings.ContainsAny(script.text, "@*") { // then none passes its arguments on
		return nil
	}
	functions := map[string]function{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		declaration, isFunction := node.(*syntax.FuncDecl)
		if isFunction && declaration.Name != nil {
			functions[declaration.Name.Value] = readFunction(declaration.Body, script)
		}
		return !isFunction
	})
	return functions
}

func readFunction(body *syntax.Stmt, script excerpt) (own function) {
	written := func(node syntax.Node) string { return spanOf(node.Pos(), node.End(), script).In(script.text) }
	isAllArguments := func(word *syntax.Word) bool {
		return slices.Contains([]string{"$@", "$*", "${@}", "${*}"}, strings.Trim(written(word), `"`))
	}
	mayBeArg := func(word *syntax.Word) bool {
		return strings.HasPrefix(written(word), "--arg") || slices.ContainsFunc(word.Parts, isList)
	}
	for node := range syntax.Preorder(body) {
		command, isSimple := node.(*syntax.CallExpr)
		if !isSimple {
			continue
		}
		if at := slices.IndexFunc(command.Args, isAllArguments); at >= 0 {
			own.runsThem = own.runsThem || at == 0 || runsNextWord(command.Args[at-1])
			own.addsToThem = own.addsToThem || slices.ContainsFunc(command.Args[at+1:], mayBeArg)
		}
	}
	return own
}

func runsNextWord(word *syntax.Word) bool {
	return word.Lit() == "eval" || word.Lit() == "-c" || isOneOf(word, wrappers)
}

// runsOrKeepsText reports whether a command that is named like a printer does more with its words than show them.
func runsOrKeepsText(command *syntax.CallExpr, own function) bool {
	isPrintf := command.Args[0].Lit() == "printf"
	setsVariable := isPrintf && len(command.Args) > 1 && command.Args[1].Lit() == "-v"
	return isOneOf(command.Args[0], printers) && (own.runsThem || setsVariable)
}
