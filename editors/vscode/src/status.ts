// Says in the status bar whether the server runs. Without one, an empty Problems view would look like good news.
import * as vscode from "vscode";
import type { Server, Status } from "./server";

const looks: Record<Status["state"], { text: string; click: string }> = {
  starting: { text: "$(loading~spin) actionlint", click: "Click to see the commands." },
  running: { text: "$(check) actionlint", click: "Click to restart it, or for the other commands." },
  stopped: { text: "$(error) actionlint is not running", click: "Click to restart it." },
};

const listCommands = { title: "Show Commands", command: "workbench.action.quickOpen", arguments: [">actionlint: "] };

export function registerStatus(server: Server): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("actionlint.status", vscode.StatusBarAlignment.Right);
  item.name = "actionlint";

  function draw(status: Status): void {
    const isStopped = status.state === "stopped";
    item.text = labelOf(status);
    item.tooltip = tooltipOf(status);
    item.command = isStopped ? "actionlint.restartServer" : listCommands;
    item.backgroundColor = isStopped ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
  }
  draw(server.status);
  item.show();
  return [vscode.Disposable.from(item), server.onDidChangeStatus(draw)];
}

function labelOf({ state, against, notes }: Status): string {
  // A tick would say that everything was checked.
  let label = notes?.length ? "$(warning) actionlint" : looks[state].text;
  if (against) {
    // The backslash keeps a ref's name from being drawn as an icon.
    label += ` against ${against.replaceAll("$(", "\\$(")}`;
  }
  if (notes?.length) {
    label += notes.length === 1 ? ", 1 note" : `, ${String(notes.length)} notes`;
  }
  return label;
}

// The tooltip is a string and not Markdown, because the notes quote people's files.
function tooltipOf({ state, detail, against, notes }: Status): string {
  const most = 5;
  const shown = notes?.slice(0, most) ?? [];
  if (notes && notes.length > most) {
    shown.push("“actionlint: Show Output” has the other notes.");
  }
  if (against === "") {
    shown.unshift(...whyNoRef());
  }
  return [detail, ...shown, looks[state].click].join("\n\n");
}

function whyNoRef(): string[] {
  if (!vscode.workspace.isTrusted) {
    return ["Changes are not checked until you trust the workspace."];
  }
  switch (vscode.workspace.getConfiguration("actionlint").get<string | null>("against")) {
    case null:
      return ["Changes are not checked. “actionlint: Show Output” says why."];
    case "":
      return ["Changes are not checked, since actionlint.against is empty."];
    default: // One of the notes says what is wrong with the ref.
      return [];
  }
}
