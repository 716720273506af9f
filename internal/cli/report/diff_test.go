package report

import (
	"strings"
	"testing"
)

func TestDiffEscapesOnlyForATerminal(t *testing.T) {
	const (
		before = "a: \x1b[2J\u202e\tx\r\n"
		after  = "b: ##[error]\r\n"
	)
	for _, c := range []struct {
		name   string
		style  Style
		escape bool
		want   string
	}{
		{"a patch keeps every byte", Style{}, false, "-" + before + "+" + after},
		{"a terminal", Style{}, true, `-a: \x1b[2J\u202e    x` + "\n" + `+b: ##\x5berror]` + "\n"},
		{"a terminal with colour", Style{Color: true}, true,
			"\x1b[1;31m" + `-a: \x1b[2J\u202e    x` + "\x1b[0m\n\x1b[1;32m" + `+b: ##\x5berror]` + "\x1b[0m\n"},
	} {
		if got := Diff("a.yaml", before, after, c.style, c.escape); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %q, want it to end with %q", c.name, got, c.want)
		}
	}
}

func TestDiffNamesAFileAsGitDoes(t *testing.T) {
	for path, want := range map[string]string{
		"é.yaml":      "--- a/é.yaml\n",
		"a b.yaml":    "--- a/a b.yaml\t\n",
		"a\x1b\"é.ya": `--- "a/a\033\042\303\251.ya"` + "\n",
	} {
		if got := Diff(path, "a\n", "b\n", Style{}, false); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to start with %q", got, want)
		}
	}
}

func TestDiffRedactsUTF16(t *testing.T) {
	const password = "hunter2hunter2"
	encodings := map[string]func(string) string{
		"little-endian": func(text string) string { return "\xff\xfe" + withNULs(text) + "\x00" },
		"big-endian":    func(text string) string { return "\xfe\xff\x00" + withNULs(text) },
	}
	for name, encode := range encodings {
		for secret, text := range map[string]string{
			sampleToken: "description: Use " + sampleToken + "\n",
			password:    "arguments:\n  - name: db_password\n    default: " + password + "\n",
		} {
			got := Diff("a.yaml", encode(text), text, Style{}, false)
			if strings.Contains(strings.ReplaceAll(got, "\x00", ""), secret) {
				t.Errorf("%s: the diff shows the secret: %q", name, got)
			}
		}
		// Without a secret the old bytes stay, so that the patch applies.
		const plain = "description: Deploy"
		if got := Diff("a.yaml", encode(plain), plain, Style{}, false); !strings.Contains(got, "\n-"+encode(plain)+"\n") {
			t.Errorf("%s: the diff changes the old text: %q", name, got)
		}
	}
}

// withNULs puts a NUL between the characters of an ASCII text, as UTF-16 does.
func withNULs(text string) string { return strings.Join(strings.Split(text, ""), "\x00") }
