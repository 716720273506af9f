// Shows an action as an agent would be given it, in a read-only editor beside the file.
import * as path from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";

const scheme = "actionlint-preview";

export function registerPreview(server: Server): vscode.Disposable[] {
  const outdated = new vscode.EventEmitter<vscode.Uri>();

  /** Returns the preview's text, or undefined if the document is not an action. */
  async function render(uri: string): Promise<string | undefined> {
    const client = await server.client();
    const result = await client?.sendRequest<{ text: string } | null>("actionlint/preview", { textDocument: { uri } });
    return result?.text;
  }

  async function show(clicked?: vscode.Uri): Promise<void> {
    const source = clicked ?? vscode.window.activeTextEditor?.document.uri;
    if (source === undefined || (await render(source.toString())) === undefined) {
      void vscode.window.showInformationMessage("Open a CleverAgents action to preview it.");
      return;
    }
    const uri = vscode.Uri.from({ scheme, path: `Preview ${path.posix.basename(source.path)}`, query: source.toString() });
    const preview = await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(uri), scheme);
    await vscode.window.showTextDocument(preview, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  // Any document may be a config whose variables an action uses, so every preview is refreshed.
  function refresh(changed: vscode.TextDocument): void {
    if (changed.uri.scheme === "file" || changed.uri.scheme === "untitled") {
      for (const preview of vscode.workspace.textDocuments.filter((document) => document.uri.scheme === scheme)) {
        outdated.fire(preview.uri);
      }
    }
  }

  // The button in the editor's title is only for actions, which the server alone can tell from other YAML.
  async function updateButton(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const isAction = editor !== undefined && (await render(editor.document.uri.toString())) !== undefined;
    if (editor === vscode.window.activeTextEditor) {
      await vscode.commands.executeCommand("setContext", "actionlint.inAction", isAction);
    }
  }
  void updateButton();

  return [
    vscode.Disposable.from(outdated),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: outdated.event,
      provideTextDocumentContent: async (uri) => (await render(uri.query)) ?? "No preview: the file is closed, or is not an action\n",
    }),
    vscode.commands.registerCommand("actionlint.preview", show),
    vscode.workspace.onDidChangeTextDocument((change) => {
      refresh(change.document);
    }),
    vscode.workspace.onDidOpenTextDocument(refresh),
    vscode.workspace.onDidSaveTextDocument(updateButton),
    vscode.window.onDidChangeActiveTextEditor(updateButton),
  ];
}
