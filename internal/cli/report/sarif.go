package report

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/version"
	"github.com/cleveragents/actionlint/lint"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// GitHub code scanning refuses a log that is over one of these.
const (
	mostSARIFResults     = 25_000
	longestSARIFRuleText = 1_000
)

// sarifWriter writes a SARIF 2.1.0 log with one run.
type sarifWriter struct {
	w         *bufio.Writer
	run       *Run
	root      *root
	ruleIndex map[string]*int
}

func writeSARIF(w *bufio.Writer, run *Run) error {
	s := sarifWriter{w, run, rootOf(run), map[string]*int{}}
	quota, leftOut := sarifQuota(run)
	put(w, `{"$schema": "`, sarifSchema, `", "version": "2.1.0", "runs": [{`, "\n",
		`"columnKind": "unicodeCodePoints", "newlineSequences": ["\r\n", "\n", "\r"],`, "\n")
	return errors.Join(s.tool(), s.invocation(leftOut), s.results(quota))
}

// severityCounts has a number for each severity.
type severityCounts [lint.Error + 1]int

// sarifQuota says how many findings of each severity fit in a log, the most severe first.
func sarifQuota(run *Run) (quota severityCounts, leftOut int) {
	var found severityCounts
	for _, d := range run.findings() {
		found[d.Severity]++
	}
	room := mostSARIFResults
	for severity := lint.Error; severity >= lint.Info; severity-- {
		quota[severity] = min(found[severity], room)
		room -= quota[severity]
		leftOut += found[severity] - quota[severity]
	}
	return quota, leftOut
}

func (s sarifWriter) tool() error {
	put(s.w, `"tool": {"driver": {"name": "actionlint", "fullName": "actionlint for CleverAgents actions", "version": `,
		strconv.Quote(version.String()), `, "rules": `)
	rules := openJSONList(s.w)
	for i, rule := range s.run.Rules {
		s.ruleIndex[rule.ID] = &i
		why := []rune(rule.Doc.Why)
		if len(why) > longestSARIFRuleText {
			why = append(why[:longestSARIFRuleText-1], '…')
		}
		help := manual.Rule(rule)
		rules.add(sarifRule{
			ID:                   rule.ID,
			ShortDescription:     sarifText{Text: rule.Doc.Summary},
			FullDescription:      sarifText{Text: string(why)},
			Help:                 sarifText{help, help},
			DefaultConfiguration: sarifConfiguration{sarifLevel(rule.Severity)},
		})
	}
	return rules.close("}},\n")
}

func (s sarifWriter) invocation(leftOut int) error {
	failures := s.run.failures()
	put(s.w, `"invocations": [{"executionSuccessful": `, strconv.FormatBool(len(failures) == 0),
		`, "toolExecutionNotifications": `)
	notifications := openJSONList(s.w)
	for _, failure := range failures {
		notification := sarifNotification{Level: "error", Message: sarifMessage(s.root.describe(failure))}
		if failure.Path != "" {
			notification.Locations = []sarifLocation{s.location(failure.Path, rangeOf(failure))}
		}
		notifications.add(notification)
	}
	if leftOut > 0 {
		text := fmt.Sprintf("This log has the %d most severe of %d findings, "+
			"since GitHub code scanning takes no more. --format json has them all.",
			mostSARIFResults, mostSARIFResults+leftOut)
		notifications.add(sarifNotification{Level: "warning", Message: sarifMessage(text)})
	}
	return notifications.close("}],\n")
}

func (s sarifWriter) results(quota severityCounts) error {
	put(s.w, `"results": `)
	results := openJSONList(s.w)
	for result, path := range s.root.withFindings(s.run) {
		fingerprints := newFingerprinter(path, result)
		fixer := newSARIFFixer(s.artifact(result.Path), result)
		for i := range result.Diagnostics {
			d := &result.Diagnostics[i]
			fingerprint := fingerprints.next(d) // also of one that is left out, since repeats are numbered
			quota[d.Severity]--
			if quota[d.Severity] >= 0 {
				results.add(s.result(result, d, fingerprint, fixer.fixes(d)))
			}
		}
	}
	return results.close("}]}\n")
}

func (s sarifWriter) result(result *lint.Result, d *lint.Diagnostic, fingerprint string, fixes []sarifFix) sarifResult {
	entry := sarifResult{
		RuleID:              d.Rule.ID,
		RuleIndex:           s.ruleIndex[d.Rule.ID],
		Level:               sarifLevel(d.Severity),
		Message:             sarifMessage(d.Message()),
		Locations:           []sarifLocation{s.location(result.Path, result.Index().Range(d.Span))},
		PartialFingerprints: sarifFingerprints{fingerprint},
		Fixes:               fixes,
	}
	for i, related := range d.Related {
		location := s.location(result.Place(related))
		location.ID = i + 1
		location.Message = sarifMessage(related.Message)
		entry.RelatedLocations = append(entry.RelatedLocations, location)
	}
	return entry
}

// location returns a place in a file, or the whole file if at is zero.
func (s sarifWriter) location(path string, at source.Range) sarifLocation {
	return sarifLocation{PhysicalLocation: sarifPhysicalLocation{s.artifact(path), regionOf(at)}}
}

func (s sarifWriter) artifact(path string) sarifArtifact {
	uri, isRelative := uriOf(s.root.relative(path), filepath.Separator)
	artifact := sarifArtifact{URI: uri}
	if isRelative {
		artifact.URIBaseID = "%SRCROOT%"
	}
	return artifact
}

func regionOf(at source.Range) sarifRegion {
	return sarifRegion{at.Start.Line, at.Start.Column, at.End.Line, at.End.Column}
}

func sarifLevel(severity lint.Severity) string {
	return [...]string{lint.Info: "note", lint.Warning: "warning", lint.Error: "error"}[severity]
}

// sarifMessage keeps [text](target) in a file from becoming a link. Braces are not doubled as
// the standard asks: reviewdog would show them so, and ${{NAME}} is not what the file says.
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{Text: text}
}
