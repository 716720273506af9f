package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/run"
)

// statistics returns a table of how many findings each rule has, the most first.
func statistics(outcome *run.Outcome) string {
	byRule := map[string]*tally{}
	for _, file := range outcome.Files {
		for i := range file.Diagnostics {
			d := &file.Diagnostics[i]
			if byRule[d.Rule.ID] == nil {
				byRule[d.Rule.ID] = &tally{}
			}
			byRule[d.Rule.ID].add(d, file.Place.Config.Broken())
		}
	}
	if len(byRule) == 0 {
		return ""
	}
	rows := [][]string{{"COUNT", "RULE", "FIXABLE", "WITH --unsafe-fixes"}}
	mostFirst := func(a, b string) int { return cmp.Or(byRule[b].total()-byRule[a].total(), strings.Compare(a, b)) }
	for _, id := range slices.SortedFunc(maps.Keys(byRule), mostFirst) {
		t := byRule[id]
		count := fmt.Sprintf("%5d", t.total())
		rows = append(rows, []string{count, id, strconv.Itoa(t.safe), strconv.Itoa(t.safe + t.unsafe)})
	}
	return table(rows, "")
}
