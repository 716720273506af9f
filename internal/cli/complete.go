package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/project/calls"
)

// These functions complete a word in a shell. A shell cannot show an error, so they offer nothing instead.

// completeRules completes the last rule of a list.
func (a *app) completeRules(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	known, _ := a.knownRules()
	var words []string
	for _, rule := range known {
		words = append(words, earlier+rule.ID)
	}
	return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
}

// completeNames completes the first argument as an action's name. Where none fits, the shell offers files.
func (a *app) completeNames(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(calls.TrimCommand(args)) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []string
	if folders := a.projectFolders(); len(folders) > 0 {
		files, _, _ := a.filesByName(command.Context(), folders[len(folders)-1])
		names = slices.Sorted(maps.Keys(files))
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveDefault
}

// completeArguments completes NAME= for each argument of the action that has no --arg yet.
func (a *app) completeArguments(
	command *cobra.Command, args []string, typed string,
) ([]string, cobra.ShellCompDirective) {
	const directive = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	args = calls.TrimCommand(args)
	if len(args) == 0 || args[0] == stdinArgument {
		return nil, directive
	}
	action, _, _ := a.find(command.Context(), args[0])
	if action == nil {
		return nil, directive
	}
	given, _ := command.Flags().GetStringArray("arg")
	var words []string
	for _, argument := range action.Arguments {
		if word := argument.Name + "="; startingWith(word, given) == nil {
			words = append(words, word+"\t"+action.line(argument.Description))
		}
	}
	return startingWith(typed, words), directive
}

func startingWith(prefix string, words []string) (matches []string) {
	for _, word := range words {
		if strings.HasPrefix(word, prefix) {
			matches = append(matches, word)
		}
	}
	return matches
}
