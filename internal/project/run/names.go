package run

import (
	"context"

	"github.com/cleveragents/actionlint/lint"
)

// compareNames lints again each file whose action another file defines too, now with that twin in view.
// Few files have one, so the first round need keep nothing of a file but its name.
func (r *runner) compareNames(ctx context.Context, jobs []job) {
	groups := namesakes(jobs)
	twins := make([][2]*lint.Definition, len(groups))
	parallel(ctx, len(groups), func(g int) {
		for i := range twins[g] {
			if result := r.relint(groups[g][i], nil); result != nil {
				twins[g][i] = result.Definition()
			}
		}
	})
	type task struct {
		job  *job
		twin *lint.Definition
	}
	var tasks []task
	for g, group := range groups {
		tasks = append(tasks, task{group[0], twins[g][1]})
		for _, job := range group[1:] {
			tasks = append(tasks, task{job, twins[g][0]})
		}
	}
	parallel(ctx, len(tasks), func(i int) {
		if result := r.relint(tasks[i].job, tasks[i].twin); result != nil {
			tasks[i].job.Result = result
			tasks[i].job.shed()
		}
	})
}

// namesakes returns the groups of two or more files that define one name.
func namesakes(jobs []job) (groups [][]*job) {
	first := make(map[string]int, len(jobs))
	groupOf := map[int]int{}
	for i := range jobs {
		name := jobs[i].ActionName
		leader, seen := first[name]
		switch g, grouped := groupOf[leader]; {
		case name == "":
		case !seen:
			first[name] = i
		case grouped:
			groups[g] = append(groups[g], &jobs[i])
		default:
			groupOf[leader] = len(groups)
			groups = append(groups, []*job{&jobs[leader], &jobs[i]})
		}
	}
	return groups
}

func (r *runner) relint(job *job, twin *lint.Definition) *lint.Result {
	text := job.Text
	if text == "" {
		var ok bool
		if text, ok = r.read(job); !ok {
			return nil
		}
	}
	return r.Linter.Lint(lint.Input{
		Path: job.found.Path, Text: text, Settings: job.found.Settings(),
		Twin: func(name string) *lint.Definition {
			if twin == nil || twin.Name != name { // a file changed between the rounds
				return nil
			}
			return twin
		},
	})
}
