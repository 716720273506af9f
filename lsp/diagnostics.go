package lsp

import (
	"encoding/json"
	"hash/fnv"
	"strings"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

const diagnosticSource = "actionlint"

var severities = [...]protocol.DiagnosticSeverity{
	lint.Info:    protocol.DiagnosticSeverityInformation,
	lint.Warning: protocol.DiagnosticSeverityWarning,
	lint.Error:   protocol.DiagnosticSeverityError,
}

// publications are what the client was last told, so that it is not told again.
type publications struct {
	diagnostics    sync.Map // a digest, by URI
	configMistakes sync.Map // the first mistake, by the config's path
}

// Publish implements [workspace.Listener].
func (s *server) Publish(report *workspace.Report) {
	convert := func(d lint.Diagnostic) protocol.Diagnostic { return s.diagnosticOf(report.Document, &d) }
	params := protocol.PublishDiagnosticsParams{URI: report.URI, Diagnostics: each(report.Diagnostics, convert)}
	if report.Version >= 0 {
		params.Version = new(protocol.UInteger(report.Version))
	}
	encoded, err := json.Marshal(params)
	s.check(err)
	hash := fnv.New64a()
	hash.Write(encoded)
	digest := hash.Sum64()
	if last, _ := s.published.diagnostics.Swap(report.URI, digest); last != digest {
		s.notify(protocol.ServerTextDocumentPublishDiagnostics, json.RawMessage(encoded))
	}
	if report.NamedText == nil {
		s.published.diagnostics.Delete(report.URI)
	}
}

// ConfigChanged implements [workspace.Listener]. A config's variables decide a file's tokens and its preview.
func (s *server) ConfigChanged() {
	if s.wantsConfig {
		s.notify("actionlint/configChanged", struct{}{})
	}
	if s.client.Workspace.SemanticTokens.RefreshSupport {
		s.ask(protocol.MethodWorkspaceSemanticTokensRefresh, nil)
	}
}

// StatusChanged implements [workspace.Listener].
func (s *server) StatusChanged(status workspace.Status) {
	if s.wantsStatus {
		s.notify("actionlint/status", status)
	}
}

// Warn implements [workspace.Listener].
func (s *server) Warn(text string) { s.showMessage(protocol.MessageTypeWarning, text) }

func (s *server) diagnosticOf(document workspace.Document, d *lint.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: rangeOf(document.Index(), d.Span), Severity: &severities[d.Severity],
		Code: &protocol.IntegerOrString{Value: d.Rule.ID}, Source: new(diagnosticSource), Message: d.Message(),
	}
	if d.Baselined {
		converted.Severity = new(protocol.DiagnosticSeverityHint)
	}
	if d.Rule.Has(lint.Deprecation) {
		converted.Tags = []protocol.DiagnosticTag{protocol.DiagnosticTagDeprecated}
	}
	for _, related := range d.Related {
		place := protocol.Location{URI: document.URI}
		text := document.NamedText
		if related.File != nil {
			place.URI = s.workspace.URIOf(related.File.Path)
			text = related.File
		}
		place.Range = rangeOf(text.Index(), related.Span)
		information := protocol.DiagnosticRelatedInformation{Location: place, Message: related.Message}
		converted.RelatedInformation = append(converted.RelatedInformation, information)
	}
	return converted
}

// ConfigApplies implements [workspace.Listener]. It shows a config's first mistake, once.
// A config that is open shows its mistakes itself.
func (s *server) ConfigApplies(c *config.Config) {
	if !c.Broken() {
		s.published.configMistakes.Delete(c.Path)
		return
	}
	first := c.Failures()[0].Text
	last, _ := s.published.configMistakes.Swap(c.Path, first)
	isOpen := s.workspace.Latest(workspace.FileURI(c.Path)) != nil
	if last != first && !isOpen {
		const effect = `Linting goes on, but "fix all" is off until the config is fixed.`
		s.showMessage(protocol.MessageTypeWarning, message.Sentences(mistakesOf(c), effect))
	}
}

// mistakesOf describes a broken config in one line.
func mistakesOf(c *config.Config) string {
	failures := c.Failures()
	text := strings.TrimSuffix(failures[0].Error(), ".")
	if more := len(failures) - 1; more > 0 {
		text += " (and " + message.Count(more, "more mistake") + ")"
	}
	return text
}
