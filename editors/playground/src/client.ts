// Asks the server what the page shows. The editors' completion, hover and rename use the same connection.
import { LSPClient } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import type * as lsp from "vscode-languageserver-protocol";
import { fileNames, folder, uriOf, type FileName } from "./files";

export interface Finding {
  file: FileName;
  diagnostic: lsp.Diagnostic;
  /** Its quick fixes, and then the one that writes an ignore comment. */
  fixes: lsp.CodeAction[];
  /** The command that explains its rule. */
  explanation: lsp.Command | undefined;
}

/** What the server says about one state of the files. */
export interface Report {
  findings: Finding[];
  /** The edits that apply the safe fixes, one for each file that has any. */
  safeFixes: lsp.CodeAction[];
  /** The files that the server passes over, as the command would. */
  unchecked: FileName[];
  /** What the command would print beside the findings. */
  notes: string[];
  preview: string;
  tokens: number[];
}

/** The server escapes people's text in its Markdown. Should it ever miss some, no link, image or script gets through. */
function sanitizeHTML(html: string): string {
  const text = ["p", "br", "pre", "code", "em", "strong", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"];
  return DOMPurify.sanitize(html, { ALLOWED_TAGS: text, ALLOWED_ATTR: [], ALLOW_ARIA_ATTR: false, ALLOW_DATA_ATTR: false });
}

const start: lsp.Position = { line: 0, character: 0 };

const clientCapabilities: lsp.ClientCapabilities = {
  textDocument: {
    // The library drops the additional edits of a snippet, and the server needs them to correct indentation.
    completion: { completionItem: { snippetSupport: false } },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "source.fixAll"] } } },
  },
};

function identityOf({ code, range, message }: lsp.Diagnostic): string {
  return JSON.stringify([code, range, message]);
}

function findingOf(file: FileName, diagnostic: lsp.Diagnostic, actions: lsp.CodeAction[]): Finding {
  const identity = identityOf(diagnostic);
  const isOwn = (action: lsp.CodeAction) => action.diagnostics?.some((d) => identityOf(d) === identity);
  return {
    file,
    diagnostic,
    fixes: actions.filter((action) => action.edit && isOwn(action)),
    explanation: actions.find((action) => action.command?.arguments?.[0] === diagnostic.code)?.command,
  };
}

interface Status {
  notes: string[];
}

export class Client extends LSPClient {
  private readonly published: Map<string, lsp.Diagnostic[]>;
  private readonly status: Status;

  constructor(onMessage: (text: string) => void) {
    const published = new Map<string, lsp.Diagnostic[]>();
    const status: Status = { notes: [] };
    super({
      rootUri: `file://${folder}`,
      timeout: 30_000,
      sanitizeHTML,
      initializationOptions: { statusNotification: true },
      extensions: [{ clientCapabilities }],
      notificationHandlers: {
        "textDocument/publishDiagnostics": (_, { uri, diagnostics }: lsp.PublishDiagnosticsParams) => {
          published.set(uri, diagnostics);
          return true;
        },
        "actionlint/status": (_, { notes }: Status) => {
          status.notes = notes;
          return true;
        },
        "window/showMessage": (_, { message }: lsp.ShowMessageParams) => {
          onMessage(message);
          return true;
        },
      },
    });
    this.published = published;
    this.status = status;
  }

  /** The report is out of date if a file changes before it is ready. */
  async report(): Promise<Report> {
    this.sync();
    const action = { textDocument: { uri: uriOf("action") } };
    const [preview, tokens] = await Promise.all([
      this.request<object, { text: string } | null>("actionlint/preview", action),
      this.request<object, lsp.SemanticTokens | null>("textDocument/semanticTokens/full", action),
      this.request("actionlint/settle", {}),
    ]);
    const [isCaller, ...files] = await Promise.all([this.isCaller(), ...fileNames.map((name) => this.reportOn(name))]);
    const isChecked = { action: preview !== null, script: isCaller, config: true };
    return {
      findings: files.flatMap((file) => file.findings),
      safeFixes: files.flatMap((file) => file.safeFixes),
      unchecked: fileNames.filter((name) => !isChecked[name]),
      notes: this.status.notes,
      preview: preview?.text ?? "",
      tokens: tokens?.data ?? [],
    };
  }

  /** The server has a list of completions for any place in a caller, even if that is empty, and null for other scripts. */
  private async isCaller(): Promise<boolean> {
    const place = { textDocument: { uri: uriOf("script") }, position: start };
    return (await this.request<lsp.CompletionParams, object | null>("textDocument/completion", place)) !== null;
  }

  private async reportOn(name: FileName): Promise<Pick<Report, "findings" | "safeFixes">> {
    const uri = uriOf(name);
    const diagnostics = this.published.get(uri) ?? [];
    if (diagnostics.length === 0) {
      return { findings: [], safeFixes: [] };
    }
    const actions = await this.request<lsp.CodeActionParams, lsp.CodeAction[]>("textDocument/codeAction", {
      textDocument: { uri },
      range: { start, end: start },
      context: { diagnostics },
    });
    return {
      findings: diagnostics.map((diagnostic) => findingOf(name, diagnostic, actions)),
      safeFixes: actions.filter((action) => action.kind === "source.fixAll.actionlint"),
    };
  }
}
