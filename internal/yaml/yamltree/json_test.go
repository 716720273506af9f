package yamltree

import (
	"strings"
	"testing"
)

func TestParseJSONTakesWhatYAMLRefuses(t *testing.T) {
	long := strings.Repeat("k", 1100)
	text := "\ufeff{\"a\"\r\n\t: \"\x7f\\/\\ud83d\\ude00\", \"" + long + "\": [1e3, -0, null, true], \"n\": 1, \"n\": {}}"
	doc := ParseJSON(text)
	if doc.Problems != nil {
		t.Fatal(doc.Problems)
	}
	var written []string
	for _, pair := range doc.Root.Entries() {
		written = append(written, pair.Value.Span.In(text))
	}
	if got, want := strings.Join(written, " "), "\"\x7f\\/\\ud83d\\ude00\" [1e3, -0, null, true] {}"; got != want {
		t.Errorf("the values are %q, want %q", got, want)
	}
	a, _ := doc.Root.Entry("a")
	list, _ := doc.Root.Entry(long)
	if items := list.Value.Items; a.Value.Text != "\x7f/😀" || items[0].Float() != 1000 || items[1].Kind != Int || items[2].Kind != Null || !items[3].Bool() {
		t.Errorf("got %q and %+v", a.Value.Text, items)
	}
}

func TestParseJSONPlacesItsErrors(t *testing.T) {
	for text, want := range map[string]struct {
		at    int
		cause string
	}{
		`{"n": 010}`:         {7, "invalid character '1'"},
		`{"n": 1,}`:          {8, "invalid character '}'"},
		"\ufeff{n: 1}":       {4, "invalid character 'n'"},
		`["é", “a”]`:         {7, "invalid character '“'"},
		`{} # note`:          {3, "after top-level value"},
		`[1`:                 {2, "unexpected end"},
		"[\"caf\xe9\"]":      {5, "not UTF-8"},
		"\xff\xfe{\x00}\x00": {0, "UTF-16"},
		strings.Repeat("[", 201) + strings.Repeat("]", 201): {200, "deeper than 200"},
	} {
		problems := ParseJSON(text).Problems
		if len(problems) != 1 || problems[0].Span.Start != want.at || !strings.Contains(problems[0].Cause, want.cause) {
			t.Errorf("%.20q: got %+v, want %+v", text, problems, want)
		}
	}
}
