// Shows the active action as an agent would be given it, in a read-only editor beside the file.
import * as vscode from "vscode";
import type { Server } from "./server";

const scheme = "actionlint-preview";
const previewUri = vscode.Uri.from({ scheme, path: "Action Preview" });

export function registerPreview(server: Server): vscode.Disposable[] {
  const outdated = new vscode.EventEmitter<vscode.Uri>();
  // The action that was active last. It stays in the preview while other files are edited.
  let shown: vscode.Uri | undefined;

  /** Returns the preview's text, or undefined if the document is not an action or no server runs. */
  async function render(uri: vscode.Uri | undefined): Promise<string | undefined> {
    const client = await server.client();
    if (client === undefined || uri === undefined) {
      return undefined;
    }
    const params = { textDocument: { uri: uri.toString() } };
    return (await client.sendRequest<{ text: string } | null>("actionlint/preview", params))?.text;
  }

  function whyNoPreview(): string {
    if (server.status.state === "running") {
      return "Open a CleverAgents action to preview it.";
    }
    return `No preview: actionlint's server is not running. ${server.status.detail}`;
  }

  async function show(clicked?: vscode.Uri): Promise<void> {
    const source = clicked ?? vscode.window.activeTextEditor?.document.uri;
    if ((await render(source)) === undefined) {
      const choices = server.status.state === "running" ? [] : ["Restart Server"];
      if ((await vscode.window.showInformationMessage(whyNoPreview(), ...choices)) !== undefined) {
        await server.restart();
      }
      return;
    }
    shown = source;
    outdated.fire(previewUri);
    const preview = await vscode.workspace.openTextDocument(previewUri);
    await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(preview, scheme), {
      viewColumn: vscode.window.visibleTextEditors.find(isPreview)?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  // Only the server can tell an action from other YAML. The button in the editor's title is for actions too.
  async function followActiveEditor(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const isAction = (await render(editor?.document.uri)) !== undefined;
    if (editor !== vscode.window.activeTextEditor) {
      return;
    }
    if (isAction) {
      shown = editor?.document.uri;
    }
    outdated.fire(previewUri);
    await vscode.commands.executeCommand("setContext", "actionlint.inAction", isAction);
  }

  async function followEdit({ document }: vscode.TextDocumentChangeEvent): Promise<void> {
    if (document.uri.toString() === shown?.toString()) {
      outdated.fire(previewUri);
    } else if (document.languageId === "yaml") {
      await followActiveEditor(); // it may have become an action
    }
  }

  return [
    vscode.Disposable.from(outdated),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: outdated.event,
      provideTextDocumentContent: async () => (await render(shown)) ?? whyNoPreview(),
    }),
    vscode.commands.registerCommand("actionlint.preview", show),
    vscode.workspace.onDidChangeTextDocument(followEdit),
    vscode.workspace.onDidSaveTextDocument(followActiveEditor),
    vscode.window.onDidChangeActiveTextEditor(followActiveEditor),
    server.onDidChangeStatus(followActiveEditor),
    server.onDidChangeConfig(followActiveEditor),
  ];
}

function isPreview(editor: vscode.TextEditor): boolean {
  return editor.document.uri.scheme === scheme;
}
