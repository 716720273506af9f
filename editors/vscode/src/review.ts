// Shows the review of the branch in VS Code's Markdown preview.
import * as vscode from "vscode";
import { messageOf, type Server } from "./server";

const scheme = "actionlint-review";
const reviewUri = vscode.Uri.from({ scheme, path: "/Branch Review.md" });

export function registerReview(server: Server): vscode.Disposable[] {
  const outdated = new vscode.EventEmitter<vscode.Uri>();
  // VS Code restores the preview when a window is opened again, before any review has been asked for.
  let page = "Run **actionlint: Review Branch** to see the review.";
  // While the review has the focus there is no text editor, so the file of the last one says which project is meant.
  let uri: string | undefined;

  async function fetchReview(): Promise<string> {
    const client = await server.client();
    if (client === undefined) {
      throw new Error(`actionlint's server is not running. ${server.status.detail}`);
    }
    if (!vscode.workspace.isTrusted) {
      throw new Error("Changes are compared only in a workspace that you trust.");
    }
    uri = vscode.window.activeTextEditor?.document.uri.toString() ?? uri;
    return (await client.sendRequest<{ text: string }>("actionlint/review", { uri })).text;
  }

  async function show(): Promise<void> {
    try {
      const progress = { location: vscode.ProgressLocation.Window, title: "Reviewing the branch" };
      page = await vscode.window.withProgress(progress, fetchReview);
    } catch (error) {
      void vscode.window.showWarningMessage(`No review: ${messageOf(error)}`);
      return;
    }
    outdated.fire(reviewUri);
    await vscode.commands.executeCommand("markdown.showPreviewToSide", reviewUri);
  }

  return [
    vscode.Disposable.from(outdated),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: outdated.event,
      provideTextDocumentContent: () => page,
    }),
    vscode.commands.registerCommand("actionlint.review", show),
  ];
}
