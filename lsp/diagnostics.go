package lsp

import (
	"cmp"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

const diagnosticSource = "actionlint"

var severities = [...]protocol.DiagnosticSeverity{
	lint.Info:    protocol.DiagnosticSeverityInformation,
	lint.Warning: protocol.DiagnosticSeverityWarning,
	lint.Error:   protocol.DiagnosticSeverityError,
}

// publish brings the client's diagnostics up to date.
func (s *server) publish() {
	defer s.recoverPanic(new(*jsonrpc.Error))
	if s.phase != running {
		return
	}
	for _, b := range s.workspace.Refresh() {
		s.send(b, b.Result)
		if b.Result != nil {
			s.check(b.Result.Err)
			s.warnIfBroken(b.Config())
		}
	}
}

// send publishes a result, or clears the diagnostics if it is nil. Nothing is sent for YAML that never was an action.
func (s *server) send(b *workspace.Buffer, result *lint.Result) {
	params := protocol.PublishDiagnosticsParams{URI: b.URI, Diagnostics: []protocol.Diagnostic{}}
	if b.Version >= 0 {
		params.Version = new(protocol.UInteger(b.Version))
	}
	if result != nil {
		params.Diagnostics = each(result.Diagnostics, func(d lint.Diagnostic) protocol.Diagnostic { return s.diagnosticOf(b, &d) })
	}
	if result != nil || s.published[b.URI] {
		s.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
	}
	s.published[b.URI] = result != nil
}

func (s *server) diagnosticOf(b *workspace.Buffer, d *lint.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: rangeOf(b.Index(), d.Span), Severity: &severities[d.Severity],
		Code: &protocol.IntegerOrString{Value: d.Rule.ID}, Source: new(diagnosticSource), Message: d.Message(),
	}
	if d.Rule.Has(lint.Deprecation) {
		converted.Tags = []protocol.DiagnosticTag{protocol.DiagnosticTagDeprecated}
	}
	for _, related := range d.Related {
		place := protocol.Location{URI: b.URI, Range: rangeOf(cmp.Or(related.File, b.File).Index(), related.Span)}
		if related.File != nil {
			place.URI = s.workspace.URIOf(related.File.Path)
		}
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: place, Message: related.Message})
	}
	return converted
}

// warnIfBroken shows a config's first mistake, once.
func (s *server) warnIfBroken(c *config.Config) {
	if c == nil {
		return
	}
	if !c.Broken() {
		delete(s.warned, c.Path)
		return
	}
	first := c.Failures()[0]
	if s.warned[c.Path] == first.Text {
		return
	}
	s.warned[c.Path] = first.Text
	text := strings.TrimSuffix(first.Error(), ".")
	if more := len(c.Problems) - 1; more > 0 {
		text += " (and " + message.Count(more, "more mistake") + ")"
	}
	text = message.Sentences(text, `Linting goes on, but "fix all" is off until the config is fixed.`)
	s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: secret.Mask(text)})
}
