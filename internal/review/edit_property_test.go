package review_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/cleveragents/actionlint/internal/action/format"
)

type object = map[string]any

// A draft is an action with one argument, whose keys start with a dot.
type draft object

// valueFor returns a value that loads, and a mark by which to find it on the page. Each number gives another.
func valueFor(key *format.Key, n int) (value any, mark string) {
	mark = fmt.Sprint("m", n, "x")
	filler := strings.Repeat("and so on ", 30)
	switch {
	case key == format.Invariants:
		return []any{"Keep the logs", "Never touch " + mark}, mark
	case key == format.InputsSchema:
		schemas := []object{{"title": mark}, {"required": []any{mark}}, {"anyOf": []any{object{"const": mark}}}}
		return object{"properties": object{"day": schemas[n%len(schemas)]}}, mark
	case key == format.MinValue || key == format.MaxValue:
		return 7000 + n, fmt.Sprint(7000 + n)
	case key.Type == format.Boolean:
		return n%2 == 0, fmt.Sprint(n%2 == 0)
	case key.Type == format.Enum:
		choice := key.Values()[n%len(key.Choices)]
		return choice, choice
	case key.IsActor() || key == format.Name || key == format.AutomationProfile:
		return "ops/" + mark, mark
	case key == format.DefinitionOfDone || key == format.LongDescription:
		return filler + mark + " " + filler + "end", mark
	}
	return mark, mark
}

// spelt returns the draft as JSON or as YAML, with some keys in their other spelling.
func (d draft) spelt(t *testing.T, keys map[string]*format.Key, random *rand.Rand) files {
	t.Helper()
	argument := object{}
	top := object{format.Arguments.Name: []any{argument}}
	for _, path := range slices.Sorted(maps.Keys(d)) {
		name, isOfArgument := strings.CutPrefix(path, ".")
		if alias := keys[path].Alias; alias != "" && random.IntN(2) == 0 {
			name = alias
		}
		if isOfArgument {
			argument[name] = d[path]
		} else {
			top[name] = d[path]
		}
	}
	text, err := []func(any) ([]byte, error){json.Marshal, yaml.Marshal}[random.IntN(2)](top)
	if err != nil {
		t.Fatal(err)
	}
	whole := []string{"", "# A comment\n", "\ufeff---\n"}[random.IntN(3)] + string(text)
	return files{"actions/a.yaml": strings.ReplaceAll(whole, "\n", []string{"\n", "\r\n"}[random.IntN(2)])}
}

func TestEveryEditAppearsAndNoReformatting(t *testing.T) {
	keys := map[string]*format.Key{}
	for _, key := range format.ActionKeys {
		keys[key.Name] = key
	}
	for _, key := range format.ArgumentKeys {
		keys["."+key.Name] = key
	}
	delete(keys, format.Arguments.Name)
	paths := slices.Sorted(maps.Keys(keys))
	random := rand.New(rand.NewPCG(22, 1))
	for range 300 {
		before := draft{}
		after := draft{}
		var marks []string
		for i, path := range paths {
			n := 20*i + random.IntN(10)
			old, oldMark := valueFor(keys[path], n)
			new, newMark := valueFor(keys[path], n+1)
			mayGo := !keys[path].Required && keys[path].Type != format.Boolean && keys[path].Type != format.Enum
			before[path] = old
			after[path] = old
			switch choice := random.IntN(20); {
			case choice == 0:
				after[path] = new
				marks = append(marks, oldMark, newMark)
			case choice == 1 && mayGo:
				delete(after, path)
				marks = append(marks, oldMark)
			case choice == 2 && mayGo:
				delete(before, path)
				marks = append(marks, oldMark)
			}
		}
		r := reviewOf(t, before.spelt(t, keys, random), after.spelt(t, keys, random))
		if r.Results[0].Refused {
			t.Fatalf("this does not load:\n%s", r.Markdown())
		}
		r.Results = nil // a finding may quote the value too
		wantAll(t, textOf(rendered(t, r.Markdown())), marks...)

		r = reviewOf(t, before.spelt(t, keys, random), before.spelt(t, keys, random))
		r.Results = nil
		if page := r.Markdown(); page != "## actionlint: no change in meaning\n\nCompared with `main`. Checked 0 files.\n" {
			t.Errorf("reformatting gives:\n%s", page)
		}
		if t.Failed() {
			t.Fatalf("from %v\nto %v", before, after)
		}
	}
}
