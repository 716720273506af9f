package project

import (
	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

// Reader runs the first stage on the files of a view.
type Reader struct {
	Linter *lint.Linter
	Files  view.View
}

// Lint reads a file, runs the file rules on it unless it is only context, and collects its facts.
func (r *Reader) Lint(place *discover.Place) (*Member, error) { return r.read(place, place.Context) }

// Survey reads a file only to collect its facts.
func (r *Reader) Survey(place *discover.Place) (*Member, error) { return r.read(place, true) }

// LintText is Lint for a text that the caller has.
func (r *Reader) LintText(place *discover.Place, text string) *Member {
	return r.classify(place, text, place.Context)
}

// SurveyText is Survey for a text that the caller has.
func (r *Reader) SurveyText(place *discover.Place, text string) *Member {
	return r.classify(place, text, true)
}

// SurveyAs collects the facts of a text as one kind of file, whatever its place says.
func (r *Reader) SurveyAs(part index.Kind, place *discover.Place, text string) *Member {
	m := &Member{Place: place, reader: r, kind: part, isSurvey: true}
	m.Update(m.lint(text))
	return m
}

// Text reads a file, unless it is skipped whatever it holds.
func (r *Reader) Text(place *discover.Place) (string, error) {
	if place.Skipped != "" {
		return "", nil
	}
	return view.Read(r.Files, place.Real)
}

func (r *Reader) read(place *discover.Place, isSurvey bool) (*Member, error) {
	text, err := r.Text(place)
	if err != nil {
		return nil, err
	}
	return r.classify(place, text, isSurvey), nil
}

func (r *Reader) classify(place *discover.Place, text string, isSurvey bool) *Member {
	m := &Member{Place: place, Skipped: place.Skipped, reader: r, isSurvey: isSurvey}
	if m.Skipped != "" {
		return m
	}
	m.Skipped = place.WhyNoAction(text)
	if m.Skipped != "" {
		part, playsPart := partOf(place, text)
		if !playsPart {
			return m
		}
		m.kind = part
	}
	m.Update(m.lint(text))
	return m
}

// partOf says what a file that is not an action is to the project.
func partOf(place *discover.Place, text string) (part index.Kind, playsPart bool) {
	if discover.IsYAML(place.Path) {
		switch kind.DefinitionOf(place.Located, text) {
		case kind.Profile:
			return index.Profile, true
		case kind.Actor:
			return index.Actor, true
		}
	}
	return index.Caller, place.Calls != discover.Nothing
}
