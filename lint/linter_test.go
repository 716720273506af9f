package lint

import (
	"strconv"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
)

const action = "name: a/b\ndescription: one\nstrategy_actor: a/b\nexecution_actor: a/b\ndefinition_of_done: Done\n"

// replacer finds a word, and offers another in its place.
func replacer(word, with string, safe bool) *Rule {
	return &Rule{ID: "replace-" + strings.ToLower(word), Severity: Warning, Check: func(p *Pass) {
		if at := strings.Index(p.YAML.Source, word); at >= 0 {
			span := source.Span{Start: at, End: at + len(word)}
			p.Report(Problem{Span: span, Cause: word, Fixes: []Fix{{Safe: safe, Edits: []source.Edit{{Span: span, Text: with}}}}})
		}
	}}
}

func TestFix(t *testing.T) {
	for name, c := range map[string]struct {
		rules []*Rule
		want  string
	}{
		"goes on in passes":               {[]*Rule{replacer(" one", " two", false), replacer(" two", " six", false)}, "description: six"},
		"drops a fix that overlaps":       {[]*Rule{replacer("n: one", "n: ten", false), replacer(" one", " six", false)}, "description: ten"},
		"drops only what would not parse": {[]*Rule{replacer("Done", "a: b", false), replacer(" one", " six", false)}, "description: six"},
		"holds a safe fix to its promise": {[]*Rule{replacer(" one", " six", true)}, "description: one"},
		"stops fixes that undo another":   {[]*Rule{replacer(" one", " six", false), replacer(" six", " one", false)}, "description: one"},
	} {
		lint := func(text string) *Result { return New(c.rules, nil).Lint(Input{Text: text}) }
		if got, _ := ApplyFixes(lint(action), true, lint); got.Text != strings.Replace(action, "description: one", c.want, 1) {
			t.Errorf("%s: got\n%s", name, got.Text)
		}
	}
}

func TestIgnoreEditSilencesItsFinding(t *testing.T) {
	linter := New([]*Rule{replacer("HERE", "", false)}, nil)
	for text, want := range map[string]string{
		"a:\r\n  - b: HERE\r\n":               "a:\r\n  # actionlint: ignore[replace-here]\r\n  - b: HERE\r\n",
		"a: |\n  x\n  HERE\n":                 "# actionlint: ignore[replace-here]\na: |\n  x\n  HERE\n",
		"a: HERE # actionlint: ignore[b] why": "a: HERE # actionlint: ignore[b, replace-here] why",
		source.BOM + "a: ['x\n  y', HERE]\n":  source.BOM + "# actionlint: ignore[replace-here]\na: ['x\n  y', HERE]\n",
	} {
		result := linter.Lint(Input{Text: text})
		edit, _ := result.IgnoreEdit(&result.Diagnostics[0])
		got := source.Apply(text, []source.Edit{edit})
		if got != want || len(linter.Lint(Input{Text: got}).Diagnostics) > 0 {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestARuleStopsAtItsMostFindings(t *testing.T) {
	endless := &Rule{ID: "endless", Severity: Info, Check: func(p *Pass) {
		for i := 0; ; i++ {
			p.Report(Problem{Cause: strconv.Itoa(i)})
		}
	}}
	result := New([]*Rule{endless, replacer("Done", "", false)}, nil).Lint(Input{Text: action})
	if len(result.Diagnostics) != maxFindings+1 || !strings.Contains(result.Diagnostics[maxFindings-1].Help, "not listed") {
		t.Errorf("got %d findings and the error %v", len(result.Diagnostics), result.Err)
	}
}

func TestOnePassFixesTheFindingsThatAreNotListed(t *testing.T) {
	const count = 2*maxFindings + 1
	each := &Rule{ID: "each", Severity: Info, Check: func(p *Pass) {
		for at, c := range p.YAML.Source {
			if c == 'X' {
				span := source.Span{Start: at, End: at + 1}
				p.Report(Problem{Span: span, Fixes: []Fix{{Safe: true, Edits: []source.Edit{{Span: span, Text: "Y"}}}}})
			}
		}
	}}
	for comment, want := range map[string]int{"": count, "# actionlint: ignore[each]\n": maxFindings + 1} {
		text := action + comment + "reusable: true # " + strings.Repeat("X", maxFindings) +
			"\n# " + strings.Repeat("X", maxFindings+1)
		passes := 0
		lint := func(text string) *Result {
			passes++
			return New([]*Rule{each}, nil).Lint(Input{Text: text})
		}
		got, fixed := ApplyFixes(lint(text), false, lint)
		if passes != 2 || fixed != want || strings.Count(got.Text, "Y") != want {
			t.Errorf("under %q, %d passes fixed %d findings, want %d", comment, passes, fixed, want)
		}
	}
}

func TestWhichEditsClash(t *testing.T) {
	span := func(start, end int) source.Span { return source.Span{Start: start, End: end} }
	for _, c := range []struct {
		a, b  source.Span
		clash bool
	}{
		{span(0, 2), span(2, 4), false},
		{span(1, 1), span(2, 2), false}, // as the quotes around two items of [1,2]
		{span(0, 0), span(1, 4), false},
		{span(0, 3), span(2, 4), true},
		{span(0, 4), span(2, 2), true},
		{span(0, 2), span(2, 2), true},
		{span(0, 2), span(0, 0), true},
		{span(4, 4), span(4, 4), true},
	} {
		for _, order := range [][2]source.Span{{c.a, c.b}, {c.b, c.a}} {
			taken := make(claims, 2*len("text")+2)
			taken.claim([]source.Edit{{Span: order[0]}})
			if got := !taken.claim([]source.Edit{{Span: order[1]}}); got != c.clash {
				t.Errorf("%v: got clash %v", order, got)
			}
		}
	}
}
