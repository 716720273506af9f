package lsp

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// The commands of workspace/executeCommand.
const (
	commandFixWorkspace = "actionlint.fixWorkspace"
	commandExplainRule  = "actionlint.explainRule"
	commandTrailer      = "actionlint.showTrailer"
	commandReview       = "actionlint.showReview"
	commandApplyEdit    = "actionlint.applyEdit"
)

func (r *request) executeCommand(params *protocol.ExecuteCommandParams) (any, error) {
	if slices.Contains(editingCommands, params.Command) && !r.client.Workspace.ApplyEdit {
		return nil, fmt.Errorf("the command %s needs an editor that supports workspace/applyEdit", params.Command)
	}
	arguments := append(params.Arguments, nil, nil)
	switch params.Command {
	case commandFixWorkspace:
		r.fixWorkspace()
	case commandExplainRule:
		id, _ := arguments[0].(string)
		uri, _ := arguments[1].(string)
		return nil, r.explainRule(id, uri)
	case commandTrailer: // the protocol has no clipboard, so our own clients take this command over
		line, _ := arguments[0].(string)
		r.showMessage(protocol.MessageTypeInfo, "To accept the change, put this line in a commit message: "+line)
	case commandReview:
		uri, _ := arguments[0].(string)
		text, err := r.workspace.Review(r.context, uri)
		if err != nil {
			return nil, err
		}
		return nil, r.showPage("review.md", text)
	case commandApplyEdit:
		r.ask(protocol.ServerWorkspaceApplyEdit, map[string]any{"edit": arguments[0]})
	case commandSuggest: // a client that does not know it passes it on to us
	default:
		return nil, fmt.Errorf("unknown command %s", message.Quote(params.Command))
	}
	return nil, nil
}

// fixWorkspace has the editor apply the safe fixes of every file, so that they can be reviewed and undone.
func (r *request) fixWorkspace() {
	r.workspace.AwaitScan(r.context)
	r.workspace.Await(r.context, workspace.Buffers)
	if r.context.Err() != nil {
		return
	}
	rewrites, left := r.workspace.FixAll()
	if len(rewrites) > 0 {
		edits := each(rewrites, func(rewrite workspace.Rewrite) fileEdits {
			return fileEdits{rewrite.Document, minimalEdits(rewrite.Text, rewrite.New)}
		})
		r.ask(protocol.ServerWorkspaceApplyEdit, protocol.ApplyWorkspaceEditParams{
			Label: new("Apply all safe actionlint fixes"), Edit: *r.workspaceEdit(edits...),
		})
	}
	switch {
	case len(left) > 0:
		for _, reason := range slices.Sorted(maps.Keys(left)) {
			files := message.Count(left[reason], "file")
			r.showMessage(protocol.MessageTypeWarning, "actionlint left "+files+" unfixed, because "+reason+".")
		}
	case len(rewrites) == 0:
		r.showMessage(protocol.MessageTypeInfo, "actionlint has no safe fix to apply.")
	default:
		files := message.Count(len(rewrites), "file")
		r.showMessage(protocol.MessageTypeInfo, "actionlint has safe fixes for "+files+". Review and save the changes.")
	}
}

// explainRule shows a rule's documentation. uri is a buffer whose config may define the rule.
func (r *request) explainRule(id, uri string) error {
	found := make(chan []*lint.Rule, 1)
	r.workspace.With(uri, func(document *workspace.Snapshot) {
		if document == nil {
			found <- r.linter.Rules()
		} else {
			found <- document.IDE().Rules()
		}
	})
	rule := lint.Find(<-found, id)
	if rule == nil {
		return fmt.Errorf("there is no rule %s", message.Quote(id))
	}
	if !r.client.Window.ShowDocument.Support {
		r.showMessage(protocol.MessageTypeInfo, id+": "+message.Sentences(rule.Doc.Summary, rule.Doc.Why))
		return nil
	}
	return r.showPage(filepath.Join("rules", url.PathEscape(id)+".md"), "# "+id+"\n\n"+manual.Rule(rule))
}

// showPage writes a page to the user's cache folder, since the protocol can show only a document that has a URI.
func (s *server) showPage(name, markdown string) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	path := filepath.Join(cache, "actionlint", name)
	if err := disk.Write(path, markdown); err != nil {
		return err
	}
	if s.client.Window.ShowDocument.Support {
		params := protocol.ShowDocumentParams{URI: workspace.FileURI(path), TakeFocus: new(true)}
		s.ask(protocol.ServerWindowShowDocument, params)
	} else {
		s.showMessage(protocol.MessageTypeInfo, "actionlint wrote the page to "+path)
	}
	return nil
}
