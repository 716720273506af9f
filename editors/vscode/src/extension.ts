// Connects the server to VS Code's commands and settings.
import * as vscode from "vscode";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("actionlint", { log: true });
  server = new Server(context.extensionPath, output);
  const restart = () => server?.restart();

  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("actionlint.restartServer", restart),
    vscode.commands.registerCommand("actionlint.showOutput", () => {
      output.show();
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("actionlint.serverPath")) {
        await restart();
      }
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
