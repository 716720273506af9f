package prose

import (
	"strings"
	"testing"
)

func TestFindCode(t *testing.T) {
	// In each text every C is code and every P is prose. An acute accent stands for a backtick.
	for _, text := range []string{
		"P ´C´ P ´´C ´ C´´ P",
		"P ´C\nC´ P",
		"P ´ P\n\nP",
		`P \´ P \´ P`,
		"P\n´´´sh\nC\n\n´C\n´´´\nP",
		"P\n~~~\nC\n~~~\nP",
		"P\n´´´\nC\n\nC",
		"´´´´md\n´´´\nC\n´´´\nC\n´´´´\nP",
		"1. P\n   ´´´\n   C\n\n   C\n   ´´´\n2. P",
		"> ´´´\n> C\n> ´´´\nP",
		"<example>\n´´´\nC\n´´´\nP ´C´\n</example>",
		"P\n\n    P\n    ´´´\n    C\n\n    C\n    ´´´\n    P",
		"P\n\n    P",
		"P\n\n    ´C´ P ´C´",
		"P\n        ´´´C\n        C\n\n        C\n        ´´´\nP",
		"- P\n\t\t~~~\n\t\tC\n\n\t\tC\n\t\t~~~\n- P",
		"´´´\nC\n    ´´´\nC\n´´´\nP",
		"~~~C C ~/C ~~~\nP ~~~ C ~~~ P",
		"~~~~~~\nC\n~~~~~~\nP",
		strings.Repeat("\\´´ P\n", 2*maxUnclosed) + "\n´C´",
		"# P ´C´\n| P | ´C´ |\r\né🚀 ´C´ P",
	} {
		text = strings.ReplaceAll(text, "´", "`")
		code := FindCode(text)
		for i, r := range text {
			if (r == 'C' || r == 'P') && code.Has(i) != (r == 'C') {
				t.Errorf("%q has the code %v, which is wrong at %d", text, code, i)
			}
		}
	}
}

func FuzzFindCode(f *testing.F) {
	for _, seed := range []string{"a `b` ``c\nd``", "- a\n\t```sh\n\tb\n\t```\n> ~~~\n> c", "~~~ a ~~~\r\n    ```\n# `é`"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		code, end := FindCode(text), 0
		for _, span := range code {
			if span.Start < end || span.End < span.Start || span.End > len(text) {
				t.Fatalf("%q has the code %v, which is out of order or out of range", text, code)
			}
			end = span.End
		}
	})
}
