// Applies the safe fixes: on command, and after a save that should have had them.
import * as vscode from "vscode";
import { CodeActionRequest, ExecuteCommandRequest, Range } from "vscode-languageclient/node";
import type { Server } from "./server";

const fixAll = "source.fixAll.actionlint";

export function registerFixes(server: Server): vscode.Disposable[] {
  const due = new WeakSet<vscode.TextDocument>();

  // VS Code saves without the fixes while the server is starting, and drops them whenever any
  // extension registers code actions during the save. If it did apply them, none is left here.
  async function catchUp(document: vscode.TextDocument): Promise<void> {
    const version = document.version;
    const client = await server.client();
    if (client === undefined) {
      vscode.window.setStatusBarMessage("$(warning) actionlint applied no fixes: its server is not running", 10_000);
      return;
    }
    const actions = await client.sendRequest(CodeActionRequest.type, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
      range: Range.create(0, 0, 0, 0),
      context: { only: [fixAll], diagnostics: [] },
    });
    const action = actions?.[0];
    const edit = await client.protocol2CodeConverter.asWorkspaceEdit(action && "edit" in action ? action.edit : undefined);
    // Once the user has typed on, the fixes wait for the next save.
    if (edit !== undefined && document.version === version && (await vscode.workspace.applyEdit(edit))) {
      await document.save();
    }
  }

  return [
    vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (fixesOnSave(document, reason) && vscode.languages.match({ pattern: "**/*.{yaml,yml}" }, document) > 0) {
        due.add(document);
      }
    }),
    vscode.workspace.onDidSaveTextDocument(async (document) => {
      if (due.delete(document)) {
        await catchUp(document);
      }
    }),
    vscode.commands.registerCommand("actionlint.fixFile", () =>
      vscode.commands.executeCommand("editor.action.sourceAction", { kind: fixAll, apply: "first" }),
    ),
    vscode.commands.registerCommand("actionlint.fixAllFiles", async () => {
      const client = await server.client();
      if (client === undefined) {
        void vscode.window.showWarningMessage(`No fixes: actionlint's server is not running. ${server.status.detail}`);
      }
      await client?.sendRequest(ExecuteCommandRequest.type, { command: "actionlint.fixWorkspace" });
    }),
  ];
}

/** Reads editor.codeActionsOnSave as VS Code does: a kind includes those below it, and "never" wins. */
function fixesOnSave(document: vscode.TextDocument, reason: vscode.TextDocumentSaveReason): boolean {
  const setting = vscode.workspace
    .getConfiguration("editor", document)
    .get<string[] | Record<string, string | boolean> | null>("codeActionsOnSave");
  const modes = ["source", "source.fixAll", fixAll].map((kind) =>
    Array.isArray(setting) ? setting.includes(kind) && "explicit" : setting?.[kind],
  );
  if (modes.includes("never") || reason === vscode.TextDocumentSaveReason.AfterDelay) {
    return false;
  }
  const isExplicit = reason === vscode.TextDocumentSaveReason.Manual;
  return modes.includes("always") || (isExplicit && (modes.includes("explicit") || modes.includes(true)));
}
