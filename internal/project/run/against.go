package run

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/branch"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/lint"
)

// opened is a branch with its two sides, or the reason why there is none.
type opened struct {
	*branch.Branch
	sides compare.Sides
	err   error
}

func (r *runner) open(now *project.Project) opened {
	base, err := branch.Open(r.Finder, now.Found.Request, r.Against)
	if err != nil {
		return opened{err: err}
	}
	sides := base.Sides(now)
	if sides.Before != nil {
		r.sides.Store(&sides)
	}
	return opened{Branch: base, sides: sides}
}

// setMembers gives a project its files, as both stages left them.
func setMembers(now *project.Project, jobs []*job) {
	members := make(map[*discover.Place]*project.Member, len(jobs))
	for _, job := range jobs {
		if job.isOutdated {
			now.Index.Remove(job.member.Facts)
			job.member.Update(job.checked)
			now.Index.Add(job.member.Facts)
		}
		members[job.place] = job.member
	}
	now.Known = func(place *discover.Place) *project.Member { return members[place] }
}

// compare adds the changes since the base to the outcome, and their findings to the jobs. It returns
// the jobs, with one more for each file that has only such findings, as a removed action or a config does.
func (r *runner) compare(outcome *Outcome, base opened, jobs []*job) []*job {
	setMembers(base.sides.After, jobs)
	comparison := base.Compare(base.sides, r.Accept)
	outcome.Changes = comparison.Changes
	outcome.Notes = append(outcome.Notes, comparison.Notes...)
	outcome.Failures = append(outcome.Failures, comparison.Failures...)

	checked := make(map[string]*job, len(jobs))
	for _, job := range jobs {
		if job.checked != nil {
			checked[job.place.Path] = job
		}
	}
	for _, result := range comparison.Results() {
		if known := checked[result.Path]; known != nil {
			known.checked = known.checked.With(result.Result)
			continue
		}
		member := &project.Member{Place: result.Place, Result: &lint.Result{}}
		checked[result.Path] = &job{place: result.Place, member: member, checked: result.Result}
		jobs = append(jobs, checked[result.Path])
	}
	slices.SortStableFunc(jobs, func(a, b *job) int { return strings.Compare(a.place.Path, b.place.Path) })
	return jobs
}
