// Takes the pictures of the docs. docs/images/make runs it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { PageScreenshotOptions } from "playwright-core";
import { useEditor, workbench } from "./editor";

const settings = {
  "[yaml]": { "editor.quickSuggestions": { other: "off", strings: "off" } },
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.fontFamily": "JetBrains Mono",
  "editor.guides.indentation": false,
  "editor.hover.above": false,
  "editor.lightbulb.enabled": "off",
  "editor.matchBrackets": "never",
  "editor.occurrencesHighlight": "off",
  "editor.padding.top": 12,
  "editor.renderFinalNewline": "off",
  "editor.renderLineHighlight": "none",
  "security.workspace.trust.enabled": false,
};

const deploy = `name: ops/deploy
description: Deploy \${service} to production
strategy_actor: local/planner
execution_actor: local/coder
readOnly: false
arguments:
  - name: service
    required: true
definition_of_done: |
  \${servce} passes its health checks
`;

async function take(name: string, options?: PageScreenshotOptions): Promise<void> {
  await workbench.page.screenshot({ path: `../../docs/images/${name}`, animations: "disabled", ...options });
}

/** Returns the part of the window from the editor's tab down to its hover. */
async function downToHover(): Promise<PageScreenshotOptions> {
  const margin = 18;
  const editor = await workbench.page.locator(".editor-group-container").boundingBox();
  const hover = await workbench.page.locator(".monaco-hover:visible").boundingBox();
  assert.ok(editor && hover);
  return { clip: { ...editor, height: hover.y + hover.height + margin - editor.y } };
}

describe("close up", () => {
  const screen = { viewport: { width: 900, height: 600 }, deviceScaleFactor: 2 };
  const plain = { "editor.folding": false, "editor.scrollbar.vertical": "hidden", "editor.overviewRulerBorder": false };
  useEditor({ ...settings, ...plain }, { "deploy.yaml": deploy }, { screen });

  test("editor.png", async () => {
    await workbench.open("deploy.yaml");
    await workbench.press("Control+b");
    await workbench.expectSquiggles("warning", 2);
    await workbench.goTo("servce");
    await workbench.hover(/Did you mean.*Quick Fix/);
    await take("editor.png", await downToHover());
  });
});

const cleanup = `name: ops/cleanup
description: List the stale branches of \${repository}
strategy_actor: local/planner
execution_actor: local/coder
definition_of_done: |
  Each branch older than $days days is listed.
automation_profile: review
read_only: true
arguments:
  - name: repository
    required: true
  - name: days
    type: integer
    default: 90
`;

describe("whole window", () => {
  const files = {
    ".actionlint.yaml": 'callers: ["*.sh"]\n',
    "cleanup.yaml": cleanup,
    "deploy.yaml": deploy,
    "weekly.sh": "agents plan use ops/cleanup --arg repository=shop --arg days=ninety\n",
  };
  useEditor(settings, files, { onBranch: true });

  test("vscode.png", async () => {
    await workbench.command("Problems: Focus on Problems View");
    await workbench.open("cleanup.yaml");
    await workbench.press("Control+b");
    await workbench.command("actionlint: Preview Action");
    await workbench.expectLine("ops/cleanup");
    await workbench.goTo("read_only: true");
    await workbench.press("End", "Control+Shift+ArrowLeft");
    await workbench.page.keyboard.insertText("false");
    await workbench.expectSquiggles("warning", 1);
    await workbench.page.locator(".markers-panel .monaco-list-row", { hasText: "loosened-safety" }).waitFor();
    await take("vscode.png");
  });

  test("vscode-review.png", async () => {
    await workbench.command("View: Close Editors in Other Groups");
    await workbench.press("Control+j");
    await workbench.command("actionlint: Review Branch");
    await workbench.rendered("read_only").waitFor();
    await take("vscode-review.png");
  });
});
