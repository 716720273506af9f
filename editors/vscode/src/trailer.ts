// Copies a change's Action-Change line. The protocol has no clipboard, so the server could only show it.
import * as vscode from "vscode";
import type { ExecuteCommandSignature } from "vscode-languageclient/node";

/** Takes over the server's command for the line, and passes on the others. */
export async function executeCommand(command: string, args: unknown[], next: ExecuteCommandSignature): Promise<void> {
  if (command !== "actionlint.showTrailer") {
    await next(command, args);
    return;
  }
  await vscode.env.clipboard.writeText(String(args[0]));
  void vscode.window.showInformationMessage("Copied the Action-Change line. Paste it in a commit message, and replace REASON.");
}
