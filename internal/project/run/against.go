package run

import (
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/lint"
)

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
//
// The base is walked last, so that the garbage collector need not scan its places during the first stage.
func (r *runner) compare(outcome *Outcome, now *project.Project, jobs []*job) []*job {
	setMembers(now, jobs)
	comparison := r.base.Compare(r.base.Sides(now), r.Accept)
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
	order.By(jobs, func(j *job) string { return j.place.Path })
	return jobs
}
