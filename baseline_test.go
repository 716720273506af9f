package actionlint_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint"
	"github.com/cleveragents/actionlint/internal/cli"
)

// mistakes are arguments with one finding each, which is on the line that has MARK.
var mistakes = []string{
	"- name: NAME\n  required: true\n  default: 'x' MARK",
	"- name: NAME\n  type: int MARK",
	"- name: NAME\n  type: integer\n  minValue: 1 MARK",
	"- name: NAME\n  type: integer\n  default: 1 MARK\n  min_value: 2",
	"- {name: NAME, validation_pattern: '('} MARK",
}

// draft is an action that a test edits. Each part is YAML.
type draft struct {
	path, name, indent string
	arguments, lines   []string
}

func (d *draft) write(t *testing.T, random *rand.Rand) {
	t.Helper()
	block := func(parts []string) string {
		return d.indent + strings.ReplaceAll(strings.Join(parts, "\n"), "\n", "\n"+d.indent) + "\n"
	}
	keys := []string{
		"name: local/" + d.name + "\n", "description: A\n", "strategy_actor: local/a\n", "execution_actor: local/b\n",
		"arguments:\n" + block(d.arguments), "definition_of_done: |\n" + block(d.lines), strings.Repeat("# note\n\n", random.IntN(3)),
	}
	random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	if err := os.MkdirAll(filepath.Dir(d.path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(d.path, []byte(strings.Join(keys, "")), 0o666); err != nil {
		t.Fatal(err)
	}
}

// add inserts a mistake with a subject of its own, at a random place.
func (d *draft) add(random *rand.Rand, mark string) {
	name := fmt.Sprint("n", len(d.arguments)+len(d.lines))
	if random.IntN(3) == 0 {
		d.lines = slices.Insert(d.lines, random.IntN(len(d.lines)+1), "Fill in ${unknown_"+name+"}. "+mark)
		return
	}
	argument := strings.NewReplacer("NAME", name, "MARK", mark).Replace(mistakes[random.IntN(len(mistakes))])
	d.arguments = slices.Insert(d.arguments, random.IntN(len(d.arguments)+1), argument)
}

func TestABaselineHidesExactlyTheOldFindings(t *testing.T) {
	for seed := range uint64(40) {
		random, root := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
		drafts := make([]*draft, 5)
		for i := range drafts {
			d := &draft{filepath.Join(root, fmt.Sprint(i, ".yaml")), fmt.Sprint("a", i), "  ", []string{"- name: fine"}, []string{"Done."}}
			for range random.IntN(6) {
				d.add(random, "# old")
			}
			d.write(t, random)
			drafts[i] = d
		}
		stored := filepath.Join(root, "baseline.json")
		if code := cli.Main([]string{"--write-baseline", stored, root}, nil, io.Discard, io.Discard); code != 0 {
			t.Fatalf("seed %d: writing gave exit code %d", seed, code)
		}

		added := 0
		for _, d := range drafts {
			if err := os.Remove(d.path); err != nil {
				t.Fatal(err)
			}
		}
		for i, place := range random.Perm(len(drafts)) { // a file may take another's old path
			d := drafts[i]
			d.path = filepath.Join(root, []string{"", "moved"}[random.IntN(2)], fmt.Sprint(place, ".yaml"))
			d.indent = strings.Repeat(" ", 1+random.IntN(4))
			for range random.IntN(3) {
				d.add(random, "# new")
				added++
			}
			d.write(t, random)
		}
		linter, _ := actionlint.New(actionlint.Options{Baseline: stored})
		found, err := linter.LintPaths(t.Context(), root)
		if err != nil || len(found) != added {
			t.Errorf("seed %d: %d findings were added, and got %v with %v", seed, added, found, err)
		}
		for _, d := range found {
			text, _ := os.ReadFile(d.File)
			if line := strings.Split(string(text), "\n")[d.Range.Start.Line-1]; !strings.HasSuffix(line, "# new") {
				t.Errorf("seed %d: %v is at the old line %q", seed, d, line)
			}
		}
	}
}
