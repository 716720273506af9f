// Takes the pictures of the docs. docs/images/make runs it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useEditor, workbench } from "./editor";

const settings = {
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.fontFamily": "JetBrains Mono",
  "editor.guides.indentation": false,
  "editor.hover.above": false,
  "editor.lightbulb.enabled": "off",
  "editor.occurrencesHighlight": "off",
  "editor.padding.top": 12,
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
definition_of_done: The new \${servce} is healthy
`;

/** Saves the window, or the top of its first editor. */
async function take(name: string, height?: number): Promise<void> {
  const editor = await workbench.page.locator(".editor-group-container").first().boundingBox();
  assert.ok(editor);
  const part = height === undefined ? {} : { clip: { ...editor, height } };
  await workbench.page.screenshot({ path: `../../docs/images/${name}.png`, animations: "disabled", ...part });
}

describe("close up", () => {
  const screen = { viewport: { width: 768, height: 600 }, deviceScaleFactor: 2 };
  useEditor(settings, { "deploy.yaml": deploy }, { screen });

  test("editor.png", async () => {
    await workbench.open("deploy.yaml");
    await workbench.press("Control+b");
    await workbench.expectSquiggles("warning", 2);
    await workbench.goTo("servce");
    await workbench.hover(/Did you mean.*Quick Fix/);
    await take("editor", 330);
  });
});
