package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cleveragents/actionlint/internal/message"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	choices []string
}

// choiceFlag adds such a flag, with its completion. The first choice is the default; "" there means none.
func choiceFlag(command *cobra.Command, flags *pflag.FlagSet, value *string, name, help string, choices ...string) {
	*value = choices[0]
	if *value == "" {
		choices = choices[1:]
	}
	flags.Var(choice{value, choices}, name, help+": "+message.Or(choices))
	// Registering fails only for an unknown flag, or a second time.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return "WORD" }

func (c choice) Set(word string) error {
	word = strings.ToLower(word)
	if !slices.Contains(c.choices, word) {
		return errors.New("use " + message.Or(c.choices))
	}
	*c.value = word
	return nil
}
