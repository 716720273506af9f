// Connects the server to VS Code's commands and settings.
import * as vscode from "vscode";
import { registerFixes } from "./fixes";
import { registerPreview } from "./preview";
import { registerReview } from "./review";
import { Server } from "./server";
import { registerStatus } from "./status";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("actionlint", { log: true });
  const server = new Server(context.extensionPath, output);
  running = server;
  const started = server.restart();

  context.subscriptions.push(
    output,
    ...registerFixes(server),
    ...registerPreview(server),
    ...registerReview(server),
    ...registerStatus(server),
    vscode.commands.registerCommand("actionlint.restartServer", () => server.restart()),
    vscode.commands.registerCommand("actionlint.showOutput", () => {
      output.show();
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("actionlint.serverPath")) {
        await server.restart();
      } else if (change.affectsConfiguration("actionlint")) {
        await server.sendSettings();
      }
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
  );
  await started;
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
