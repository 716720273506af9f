// Gives a group of tests one real VS Code, with the .vsix that ACTIONLINT_VSIX names and no server on PATH.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { after, afterEach, before } from "node:test";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { CodeServer } from "./code-server";
import { launchBrowser, Workbench } from "./workbench";

const vsix = path.resolve(process.env.ACTIONLINT_VSIX ?? `actionlint-${process.platform}-${process.arch}.vsix`);

/** Returns a valid action with more lines, from line 5 on. */
export function action(name: string, ...more: string[]): string {
  const lines = [`name: local/${name}`, 'description: "Ship it"', "strategy_actor: local/planner"];
  return [...lines, "execution_actor: local/coder", ...more, ""].join("\n");
}
export const done = 'definition_of_done: "It is live"';
export const target = ["arguments:", "  - name: target", "    type: string", "    required: true"];

/** Returns the fix-on-save settings, word for word as a page gives them. */
export function documentedSettings(page: string): object {
  const block = /```json\n([^`]*codeActionsOnSave[^`]*)```/.exec(readFileSync(page, "utf8"))?.[1];
  assert.ok(block, `${page} has no settings for fix-on-save`);
  return JSON.parse(block) as object;
}

let browser: Browser;
export let code: CodeServer;
export let workbench: Workbench;

before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());
// Exiting, unlike dying of the signal, stops code-server.
process.once("SIGINT", () => process.exit(130));
process.once("SIGTERM", () => process.exit(143));

interface Options {
  /** Commits the files on main, and starts a branch. */
  onBranch?: boolean;
  screen?: BrowserContextOptions;
}

/** Gives the tests of a group one editor, with these files in its workspace. */
export function useEditor(settings: object, files: Record<string, string>, { onBranch, screen }: Options = {}): void {
  before(async () => {
    code = new CodeServer();
    for (const [name, text] of Object.entries(files)) {
      code.write(name, text, name.startsWith("tools/") ? 0o755 : undefined);
    }
    if (onBranch) {
      code.git("init", "--initial-branch", "main");
      code.git("add", "--all");
      code.git("commit", "--message", "Start");
      code.git("checkout", "-b", "work");
    }
    workbench = await Workbench.visit(browser, await code.start(vsix, settings), screen);
  });
  afterEach(async (context) => {
    const file = `out/screenshots/${context.name.replace(/\W+/g, "-")}.png`;
    await workbench.page.screenshot({ path: file, animations: "disabled" });
  });
  after(async () => {
    try {
      await workbench.page.close();
    } finally {
      code.stop();
    }
  });
}
