package config

import (
	"maps"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
)

// The expected values are those of python-dotenv 1.2.4's dotenv_values(path, interpolate=False).
func TestEnvFileAgreesWithPythonDotenv(t *testing.T) {
	type env = map[string]string
	for text, want := range map[string]env{
		source.BOM + "# note\r\nA=1\r\n\r\nB=2\rC=3":   {"A": "1", "B": "2", "C": "3"},
		"export A = two words # note\nexport\tB=1":     {"A": "two words", "B": "1"},
		"A=x\t# note\nB=a=b#c\nC= # note\nD=#x\nE=":    {"A": "x", "B": "a=b#c", "C": "", "D": "#x", "E": ""},
		`A="x\n#y\t\a\'\"\\\$\z" # note`:               {"A": "x\n#y\t\a'\"\\\\$\\z"},
		`A='it\'s \\ \n ${B}'#note`:                    {"A": `it's \ \n ${B}`},
		"A=\"one\r\ntwo\"\r\nB='one\ntwo'":             {"A": "one\ntwo", "B": "one\ntwo"},
		"A=1\nA\nB # note\nexport C\nexport # note":    {},
		"'A'=1\na.b-c=2\n1A=3\nexported=4\nexport=5":   {"A": "1", "a.b-c": "2", "1A": "3", "exported": "4", "export": "5"},
		"A=\u00a0é\u00a0# note\nB=it's \"so\"\nC=a\\n": {"A": "é", "B": `it's "so"`, "C": `a\n`},
	} {
		if got, problems := ParseEnvFile(text); !maps.Equal(got, want) || problems != nil {
			t.Errorf("%q: got %q with %v, want %q", text, got, problems, want)
		}
	}
}

func TestALineThatPythonDotenvSkipsIsAProblem(t *testing.T) {
	for text, line := range map[string]int{"A=1\nB hunter2": 2, "=hunter2": 1, "\n\nA='hunter2": 3, `A="x"hunter2`: 1, "A: hunter2": 1, "\xff\xfeA": 1} {
		_, problems := ParseEnvFile(text)
		if len(problems) != 1 || source.NewIndex(text).Position(problems[0].Span.Start).Line != line || strings.Contains(problems[0].Cause, "hunter2") {
			t.Errorf("%q: got %v", text, problems)
		}
	}
}
