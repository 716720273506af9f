package report

import (
	"bufio"
	"errors"
	"strconv"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Finding is a diagnostic with lines and columns, as the json format has it.
type Finding struct {
	File     string       `json:"file"`
	Rule     string       `json:"rule"`
	Severity string       `json:"severity"`
	Message  string       `json:"message"`
	Range    source.Range `json:"range"`
	Related  []Related    `json:"related"`
	Fixes    []Fix        `json:"fixes"`
}

// Related is another place of a Finding.
type Related struct {
	File    string       `json:"file"`
	Message string       `json:"message"`
	Range   source.Range `json:"range"`
}

// Fix is one way to fix a Finding.
type Fix struct {
	Title  string `json:"title"`
	Safe   bool   `json:"safe"`
	Manual bool   `json:"manual,omitempty"`
	Edits  []Edit `json:"edits"`
}

// Edit is one change of a Fix.
type Edit struct {
	Range source.Range `json:"range"`
	Text  string       `json:"text"`
}

// NewFinding gives a diagnostic of result its lines and columns. No list in it is nil.
func NewFinding(result *lint.Result, d *lint.Diagnostic) Finding {
	index := result.Index()
	finding := Finding{
		File:     result.Path,
		Rule:     d.Rule.ID,
		Severity: d.Severity.String(),
		Message:  d.Message(),
		Range:    index.Range(d.Span),
		Related:  make([]Related, len(d.Related)),
		Fixes:    make([]Fix, len(d.Fixes)),
	}
	for i, related := range d.Related {
		path, at := result.Place(related)
		finding.Related[i] = Related{path, related.Message, at}
	}
	for i, fix := range d.Fixes {
		edits := make([]Edit, len(fix.Edits))
		for j, edit := range fix.Edits {
			edits[j] = Edit{index.Range(edit.Span), edit.Text}
		}
		finding.Fixes[i] = Fix{fix.Title, fix.Safe, fix.Manual, edits}
	}
	return finding
}

// writeJSON writes the number of files, and each finding and change on a line of its own.
func writeJSON(w *bufio.Writer, run *Run) error {
	put(w, `{"files": `, strconv.Itoa(len(run.Results)), `, "diagnostics": `)
	list := openJSONList(w)
	for result, d := range run.findings() {
		list.add(NewFinding(result, d))
	}
	if run.Against == "" {
		return list.close("}\n")
	}
	err := list.close(`, "changes": `)
	list = openJSONList(w)
	for _, change := range run.Changes {
		list.add(newJSONChange(change))
	}
	return errors.Join(err, list.close("}\n"))
}
