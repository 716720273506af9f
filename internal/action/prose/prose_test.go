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
