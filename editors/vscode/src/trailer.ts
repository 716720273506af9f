// Copies a change's Action-Change line. The protocol has no clipboard, so the server could only show it.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

const copied = "Copied the Action-Change line. Paste it in a commit message, and replace REASON.";

/** Takes over the server's command for the line, and passes on the others. */
export const trailerMiddleware: Middleware = {
  async executeCommand(command, args, next): Promise<unknown> {
    if (command !== "actionlint.showTrailer") {
      return next(command, args);
    }
    await vscode.env.clipboard.writeText(String(args[0]));
    void vscode.window.showInformationMessage(copied);
    return undefined;
  },
};
