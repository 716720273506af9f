package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/python"
)

// Each fragment is written with the name of an argument, declared or not, for N, and a word of its own for W.
var fragments = []string{
	"W", "$N", "${N}", "$N_W", "${N_W}", "$W_N", "$N-W", "$N.W", "$W", "${W}", "$N2", "$Ns", "$$N", "$${N}", "{N}", "{W}",
	"{{ N }}", "{{ N | W }}", "{{ N.W }}", "${{ N }}", "{% if N %}W{% endif %}", "${N:-W}", "${N:W}", "${W:N}", "${N:?W}",
	"${N%W}", "${N W}", "${N.W}", "$$ W $$", "$5", `C:\tW`, "#W", "W:",
}

var (
	argumentNames = []string{"database", "env", "file1", "max_size"}
	fillers       = []string{"old", "backup", "tmp", "quickly", "upper", "nightly"}
)

// TestUnsafeFixesLoseNoWord renders generated actions after all fixes, with each required argument
// given as its own name and each other one as its name and its default.
func TestUnsafeFixesLoseNoWord(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 1))
	changed := 0
	for range *files / 3 {
		prompt, file := generatePrompt(random)
		fixed := fixText(file, true)
		action := lintText(fixed).File.Action()
		if action == nil {
			t.Fatalf("%s\nno longer loads as\n%s", file, fixed)
		}
		values := map[string]string{}
		for _, argument := range action.Arguments {
			values[argument.Name] = argument.Name
			if argument.Default != nil {
				values[argument.Name] += " " + python.Str(argument.Default)
			}
		}
		rendered := python.SafeSubstitute(action.DefinitionOfDone, func(name string) (string, bool) {
			return values[name], values[name] != ""
		})
		left := wordsOf(rendered)
		for _, word := range wordsOf(strings.ReplaceAll(prompt, "$databse", "$database")) {
			i := slices.Index(left, word)
			if i < 0 {
				t.Fatalf("%q is lost: %s\nrenders as %s\nafter the fixes in\n%s", word, prompt, rendered, fixed)
			}
			left = slices.Delete(left, i, i+1)
		}
		if fixed != file {
			changed++
		}
	}
	if changed < *files/10 {
		t.Errorf("only %d files were fixed", changed)
	}
}

func generatePrompt(random *rand.Rand) (prompt, file string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	lines := []string{pick("Check", "Check $databse")}
	for i := range 1 + random.IntN(len(fillers)) {
		fragment := strings.NewReplacer("N", pick(argumentNames...), "W", fillers[i]).Replace(pick(fragments...))
		lines = append(lines, fmt.Sprintf(pick("%s", "the %s is", "`run %s`", "```\n%s\n```"), fragment))
	}
	prompt = strings.Join(lines, "\n")
	file = "definition_of_done: " + pick(strconv.Quote(prompt), "|\n  "+strings.ReplaceAll(prompt, "\n", "\n  ")) + "\narguments:\n"
	for i, name := range argumentNames {
		if i == 0 || random.IntN(3) > 0 {
			file += "  - name: " + name + "\n" + pick("", "    required: true\n", "    default: usual\n")
		}
	}
	return prompt, file + marked.Rest(file)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
