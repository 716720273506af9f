package re

import (
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
)

var faultCases = []struct{ pattern, culprit, message, hint string }{
	{`*.py`, `*`, "nothing to repeat", "shell glob"},
	{`src/**`, `*`, "multiple repeat", "shell glob"},
	{`+1`, `+`, "nothing to repeat", `\+`},
	{`^{2}`, `{2}`, "nothing to repeat", `\{`},
	{`a*(?#c)?`, `?`, "multiple repeat", "(?:"},
	{`a{2,1}`, `{2,1}`, "min repeat greater than max repeat", "smaller"},
	{`a{4294967295}`, `{4294967295}`, "too large", "smaller"},
	{`é\p{L}`, `\p`, `bad escape \p`, `[^\W\d_]`},
	{`a\z`, `\z`, `bad escape \z`, `\Z`},
	{`[\A]`, `\A`, `bad escape \A`, "out of the brackets"},
	{`a\`, `\`, "end of pattern", `\\`},
	{`\x{41}`, `\x`, `incomplete escape \x`, "no braces"},
	{`C:\Users`, `\U`, `incomplete escape \U`, `\\`},
	{`\U00110000`, `\U00110000`, "bad escape", "10FFFF"},
	{`\400`, `\400`, "octal escape", `\u`},
	{`\N`, `\N`, "missing {", "EM DASH"},
	{`\N{DASH}`, `\N{DASH}`, "undefined character name 'DASH'", "Unicode name"},
	{`\N{SHAKING FACE}`, `\N{SHAKING FACE}`, "undefined character name", "Unicode name"},
	{`[\w-.]`, `\w-.`, `bad character range \w-.`, "last"},
	{"[é-\n]", "é-\n", `bad character range 'é-\n'`, "lower character first"},
	{`a[]`, `[`, "unterminated character set", `"]"`},
	{`a(b`, `(`, "missing )", `")"`},
	{`a)`, `)`, "unbalanced parenthesis", `\)`},
	{`(?#a\)`, `(?#`, "unterminated comment", `")"`},
	{`(?`, `(?`, "unexpected end", "(?:"},
	{`(?R)`, `(?R`, "unknown extension ?R", "recursive"},
	{`(?<n>a)`, `(?<n>`, "unknown extension ?<n>", "(?P<n>"},
	{`(?P<n>a)\k<n>`, `\k<n>`, `bad escape \k`, "(?P=n)"},
	{`(?P<n`, `(?P<`, "unterminated name", `">"`},
	{`(?P<>a)`, `(?P<>`, "missing group name", "name"},
	{`(?P<a-b>c)`, `(?P<a-b>`, "bad character in group name 'a-b'", "underscores"},
	{`(?P<n>a)(?P<n>b)`, `(?P<n>`, "redefinition", "its own"},
	{`(?P=n)`, `(?P=n)`, "unknown group name 'n'", "(?P<n>"},
	{`(a)\2`, `\2`, "invalid group reference 2", "earlier group"},
	{`(a\1)`, `\1`, "open group", "after"},
	{`(?(2)a)(b)`, `(?(2)`, "invalid group reference 2", "group"},
	{`(a)(?(1)b|c|d)`, `|`, "more than two branches", "(?:"},
	{`(?<=a|bc)`, `(?<=a|bc)`, "fixed-width", "each length"},
	{`(?<=(a)\1)`, `\1`, "same lookbehind", "before"},
	{`(?<=(?:ab){3000000000})`, `(?<=(?:ab){3000000000})`, "too much behind", "shorten"},
	{`^(?i)a`, `(?i)`, "global flags not at the start", "(?i:...)"},
	{`(?a)(?u)`, `(?u)`, "incompatible", "ASCII"},
	{`(?L)`, `(?L)`, "'L' flag", "remove"},
	{`(?ig)`, `g`, "unknown flag g", "a, i, m"},
	{`(?-i)`, `(?-i)`, `missing ":"`, "(?-i:...)"},
	{`(?i-i:a)`, `(?i-i:`, "on and off", "one side"},
	{`(?t)a*`, `*`, "flag t", "remove"},
}

func TestCheckExplainsFaults(t *testing.T) {
	for _, c := range faultCases {
		fault := Check(c.pattern)
		if fault == nil {
			t.Errorf("Check(%q) = nil, want %q", c.pattern, c.message)
			continue
		}
		if c.pattern[fault.Span.Start:fault.Span.End] != c.culprit || !strings.Contains(fault.Error(), c.message) || !strings.Contains(strings.ToLower(fault.Help), strings.ToLower(c.hint)) {
			t.Errorf("Check(%q) = %#v, want %+v", c.pattern, fault, c)
		}
	}
}

func TestCheckAcceptsOddities(t *testing.T) {
	for _, pattern := range []string{
		``, `|`, `a{`, `{}`, `a{,}`, `a{4294967294}`, `]`, `[]]`, `[\w-]`, `(?:^)*`, `(?=a)+`, `(?:a*)*`,
		`(?#c)(?x) (?i)a`, `(?(1)a)(b)`, `(a)(?(+1)b)`, `(ab)(?<=\1|cd)`, `(?<=(?:)*)`, `\ud800`, `(?P<é>a)`,
	} {
		if fault := Check(pattern); fault != nil {
			t.Errorf("Check(%q) = %v, want nil", pattern, fault)
		}
	}
}

func TestCheckOffersEditsOnlyIfTheyAreEnough(t *testing.T) {
	for pattern, want := range map[string]string{
		`(?<a>x)(?<=x)(?<b>y)\k<a>`: `(?P<a>x)(?<=x)(?P<b>y)(?P=a)`,
		`[(?<a>]\(?<a>(?<b>)`:       `[(?<a>]\(?<a>(?P<b>)`,
		`(?<a>x)\p{L}`:              "",
		`(?<a>x)(?<a>y)`:            "",
		`(?<1>x)`:                   "",
		`\k<a>`:                     "",
	} {
		got := ""
		if fixes := Check(pattern).Fixes; fixes != nil {
			got = source.Apply(pattern, fixes[0].Edits)
		}
		if got != want {
			t.Errorf("the edits turn %q into %q, want %q", pattern, got, want)
		}
	}
}

func TestCheckBoundsNesting(t *testing.T) {
	for _, c := range []struct {
		opening, closing string
		depth            int
		valid            bool
	}{
		{"(", ")", 480, true}, {"(", ")", 500, false}, {"(", ")", 1 << 20, false},
		{"(a|", ")*", 320, true}, {"(a|", ")*", 340, false},
		{"(?(1)", ")", 960, true}, {"(?(1)", ")", 1000, false},
	} {
		fault := Check("(a)" + strings.Repeat(c.opening, c.depth) + strings.Repeat(c.closing, c.depth))
		if (fault == nil) != c.valid {
			t.Errorf("%+v: got %v", c, fault)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for b.Loop() {
		if fault := Check(`^(critical|high|medium|low)$`); fault != nil {
			b.Fatal(fault)
		}
	}
}
