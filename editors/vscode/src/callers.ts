// Gives the server each open file that mentions a call. A caller can be in any language,
// and sending all files would cost a message for every keystroke in the project.
import * as vscode from "vscode";
import type { DynamicFeature, FeatureState, LanguageClient, StaticFeature } from "vscode-languageclient/node";
import { DidCloseTextDocumentNotification, TextDocumentSyncKind } from "vscode-languageclient/node";

// This matches `plan use` in a command, and `"plan", "use"` in a list.
const callWords = /\bplan\W+use\b/;

/** What a caller needs of the server, with the options of each. */
function featuresFor(client: LanguageClient): Record<string, object | undefined> {
  return {
    didOpen: {},
    didChange: { syncKind: TextDocumentSyncKind.Incremental },
    didSave: {},
    didClose: {},
    completion: client.initializeResult?.capabilities.completionProvider,
    hover: {},
    definition: {},
    references: {},
    rename: { prepareProvider: true },
    codeAction: { codeActionKinds: ["quickfix", "source.fixAll.actionlint"] },
  };
}

/** Returns the lines in which an edit can have completed the words of a call. */
function linesAround({ range, text }: vscode.TextDocumentContentChangeEvent): vscode.Range {
  const first = range.start.line;
  return new vscode.Range(Math.max(first - 1, 0), 0, first + text.split("\n").length + 1, 0);
}

/** As it is, the path [id].py would also match i.py, and each edit of that file would be sent twice. */
function asGlob(path: string): string {
  return path.replaceAll(/[[\]{}*?]/g, "[$&]");
}

/** The client initializes this whenever a server starts, and clears it whenever one stops. */
export class Callers implements StaticFeature {
  private readonly attached = new Set<string>();
  private listeners: vscode.Disposable[] = [];

  constructor(
    private readonly client: LanguageClient,
    private readonly servedAnyway: vscode.DocumentSelector,
  ) {}

  initialize(): void {
    for (const document of vscode.workspace.textDocuments) {
      this.attachIfCalling(document);
    }
    this.listeners = [
      // A change of language closes a document and opens it again. It may then be served anyway, and with two
      // selectors each edit would be sent twice. The client opens nothing for a new selector until it has sent the close.
      this.client.getFeature(DidCloseTextDocumentNotification.method).onNotificationSent(({ textDocument }) => {
        this.detach(textDocument);
        if (!textDocument.isClosed) {
          this.attach(textDocument); // also if its call is gone, since the server may have it open again by now
        }
      }),
      vscode.workspace.onDidOpenTextDocument((document) => {
        this.attachIfCalling(document);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const [change, ...others] = contentChanges;
        if (change !== undefined) {
          this.attachIfCalling(document, others.length === 0 ? linesAround(change) : undefined);
        }
      }),
    ];
  }

  /** A rename needs this first. The server would place its edits by the file on the disk, which may have a call. */
  attachUnsaved(): void {
    for (const document of vscode.workspace.textDocuments) {
      if (document.isDirty) {
        this.attach(document);
      }
    }
  }

  private attachIfCalling(document: vscode.TextDocument, part?: vscode.Range): void {
    if (this.mayAttach(document) && callWords.test(document.getText(part))) {
      this.attach(document);
    }
  }

  private mayAttach(document: vscode.TextDocument): boolean {
    const isServed = this.attached.has(document.uri.fsPath) || vscode.languages.match(this.servedAnyway, document) > 0;
    return document.uri.scheme === "file" && !isServed;
  }

  private attach(document: vscode.TextDocument): void {
    if (!this.mayAttach(document)) {
      return;
    }
    const { scheme, fsPath } = document.uri;
    this.attached.add(fsPath);
    const documentSelector = [{ scheme, pattern: asGlob(fsPath) }];
    for (const [name, options] of Object.entries(featuresFor(this.client))) {
      this.feature(name).register({ id: fsPath, registerOptions: { ...options, documentSelector } });
    }
  }

  private detach({ uri }: vscode.TextDocument): void {
    if (uri.scheme === "file" && this.attached.delete(uri.fsPath)) {
      for (const name of Object.keys(featuresFor(this.client))) {
        this.feature(name).unregister(uri.fsPath);
      }
    }
  }

  private feature(name: string): DynamicFeature<object> {
    const getFeature = this.client.getFeature.bind(this.client) as (method: string) => DynamicFeature<object>;
    return getFeature(`textDocument/${name}`);
  }

  clear(): void {
    vscode.Disposable.from(...this.listeners).dispose();
    this.attached.clear();
  }

  fillClientCapabilities(): void {
    // This needs nothing of the server.
  }

  getState(): FeatureState {
    return { kind: "static" };
  }
}
