package lsp

import (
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
	defer s.survive(new(*jsonrpc.Error))
	if s.phase != running {
		return
	}
	for _, b := range s.workspace.Refresh() {
		var version *protocol.UInteger
		if b.Version >= 0 {
			version = new(protocol.UInteger(b.Version))
		}
		if b.Result == nil {
			s.withdraw(b.URI, version)
			continue
		}
		s.published[b.URI] = true
		s.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{
			URI: b.URI, Version: version,
			Diagnostics: each(b.Result.Diagnostics, func(d lint.Diagnostic) protocol.Diagnostic { return s.diagnosticOf(b, &d) }),
		})
		s.check(b.Result.Err)
		s.complainOf(b.Config())
	}
}

// withdraw clears a document's diagnostics. Of YAML that never was an action, the client hears nothing.
func (s *server) withdraw(uri string, version *protocol.UInteger) {
	if s.published[uri] {
		delete(s.published, uri)
		s.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{
			URI: uri, Version: version, Diagnostics: []protocol.Diagnostic{},
		})
	}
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
		var place protocol.Location
		if other := related.File; other != nil {
			place = protocol.Location{URI: s.workspace.URIOf(other.Path), Range: rangeOf(other.Index(), related.Span)}
		} else {
			place = locationIn(b, related.Span)
		}
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: place, Message: related.Message})
	}
	return converted
}

// complainOf shows a config's first mistake, and not again until that is another.
func (s *server) complainOf(c *config.Config) {
	if c == nil {
		return
	}
	if !c.Broken() {
		delete(s.complaints, c.Path)
		return
	}
	first := c.Failures()[0]
	if s.complaints[c.Path] == first.Text {
		return
	}
	s.complaints[c.Path] = first.Text
	text := strings.TrimSuffix(first.Error(), ".")
	if more := len(c.Problems) - 1; more > 0 {
		text += " (and " + message.Count(more, "more mistake") + ")"
	}
	text = message.Sentences(text, `Linting goes on, but "fix all" is off until the config is mended.`)
	s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: secret.Mask(text)})
}
