package secret

import (
	"strings"
	"testing"
)

func TestMask(t *testing.T) {
	token, body := "ghp_"+strings.Repeat("a1", 18), strings.Repeat("QUJD", 16)
	stars := func(text string) string { return strings.Repeat("*", len(text)) }
	for text, want := range map[string]string{
		"use " + token + ".": "use " + stars(token) + ".",
		`"a\n` + token + `"`: `"a\n` + stars(token) + `"`,
		"x" + token:          "x" + token,
		"ghp_short":          "ghp_short",
		"-----BEGIN PRIVATE KEY-----\n  " + body + "\n-----END PRIVATE KEY----- ok": "********** ******* ********\n  " + stars(body) + "\n******** ******* ******** ok",
	} {
		if got := Mask(text); got != want {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}

func TestMaskValues(t *testing.T) {
	env := map[string]string{"DB_PASSWORD": "correct horse battery staple", "STAGE": "staging"}
	if got := MaskValues("staging: correct horse battery staple, 'correct horse batt…'", env); got != "staging: ***, '***…'" {
		t.Errorf("got %q", got)
	}
}

func TestIsVariable(t *testing.T) {
	for name, want := range map[string]bool{
		"OPENAI_API_KEY": true, "GHTOKEN": true, "db_password": true, "AWS_SECRET_ACCESS_KEY": true, "GITHUB_PAT": true,
		"KEY": false, "MONKEY": false, "MAX_TOKENS": false, "TOKEN_FILE": false, "SSH_PUBLIC_KEY": false, "PWD": false,
	} {
		if IsVariable(name) != want {
			t.Errorf("IsVariable(%s) = %t", name, !want)
		}
	}
}

// Find skips text by length and by first byte, and must not skip a form that is added later.
func TestEveryFormIsFound(t *testing.T) {
	for _, form := range forms {
		text := "a " + form.prefix + strings.Repeat("A1", form.length)[:form.length]
		if found := Find(text); len(found) != 1 || found[0].Span.In(text) != text[2:] {
			t.Errorf("in %q it finds %v", text, found)
		}
	}
}
