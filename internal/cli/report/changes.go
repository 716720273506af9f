package report

import (
	"bufio"
	"cmp"

	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/review"
	"github.com/cleveragents/actionlint/internal/secret"
)

// writeMarkdown writes the review. Its paths start at the repository's root, as a reviewer sees them.
func writeMarkdown(w *bufio.Writer, run *Run) error {
	put(w, review.Review{Report: run.Report, Path: rootOf(run).slashed}.Markdown())
	return nil
}

// jsonChange is a block of the review, as the json format has it.
type jsonChange struct {
	Kind    string         `json:"kind"`
	Name    string         `json:"name"`
	File    string         `json:"file"`
	Status  compare.Status `json:"status"`
	OldName string         `json:"old_name,omitempty"`
	OldFile string         `json:"old_file,omitempty"`
	Edits   []jsonEdit     `json:"edits"`
	UsedBy  []string       `json:"used_by"`
}

type jsonEdit struct {
	Key    string `json:"key"`
	Before any    `json:"before"`
	After  any    `json:"after"`
}

func newJSONChange(change *compare.Change) jsonChange {
	c := jsonChange{
		Kind: review.KindName(change.Kind), Name: secret.Mask(change.Name), File: change.Path, Status: change.Status,
		Edits: []jsonEdit{}, UsedBy: []string{},
	}
	if change.Status == compare.Renamed {
		c.OldName = secret.Mask(change.OldName)
		c.OldFile = change.OldPath
	}
	for _, edit := range change.Edits {
		c.Edits = append(c.Edits, jsonEdit{secret.Mask(edit.Key), edit.Before, edit.After})
	}
	for _, user := range change.UsedBy {
		c.UsedBy = append(c.UsedBy, secret.Mask(cmp.Or(user.Name, user.Path)))
	}
	return c
}
