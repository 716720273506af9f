// Uses the extension in a real VS Code.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import * as path from "node:path";
import { describe, test } from "node:test";
import manifest from "../package.json";
import { action, code, documentedSettings, done, target, useEditor, workbench } from "./editor";
import { eventually } from "./eventually";
import { briefly } from "./workbench";

async function expectLastServer(want: string): Promise<void> {
  await eventually(() => {
    assert.equal(code.serversStarted().at(-1), want, code.log());
  });
}

/** Repeats a change on the disk until it shows, as VS Code misses those made before its watcher is up. */
async function changeUntil(change: () => void, shows: () => Promise<void>): Promise<void> {
  await eventually(async () => {
    change();
    await shows();
  });
}

describe("in a trusted workspace", () => {
  useEditor(
    { "security.workspace.trust.enabled": false },
    {
      "block.yaml": action("block", "definition_of_done: |", "  Live on ", ...target),
      "config.yaml": action("config", done, "readOnly: true"),
      "fix.yaml": action("fix", done, "readOnly: true", "state: availabel"),
      "hover.yaml": action("hover", done, "read_only: true"),
      "keys.yaml": action("keys", done),
      "quoted.yaml": action("quoted", 'definition_of_done: "🚀 Live on "', ...target),
      "restart.yaml": action("restart", done),
      "copy.yaml": action("copy", done),
    },
  );

  test("the bundled server draws squiggles", async () => {
    await workbench.open("fix.yaml");
    await workbench.expectSquiggles("warning", 1);
    await workbench.expectSquiggles("error", 1);
    await workbench.page.locator(".statusbar").getByText("YAML", { exact: true }).waitFor();
    await expectLastServer(code.bundledServer());
    assert.ok(statSync(code.bundledServer()).mode & 0o100);
    assert.ok(code.log().includes(`Started actionlint-lsp ${manifest.version} `), code.log());
  });

  test("the package has the licence notices of what it bundles", () => {
    const notices = readFileSync(path.join(code.bundledServer(), "..", "..", "THIRD_PARTY_NOTICES.txt"), "utf8");
    for (const name of ["vscode-languageclient", "vscode-jsonrpc", "github.com/tliron/glsp", "gopkg.in/yaml.v3"]) {
      assert.ok(notices.includes(`======== ${name}`), name);
    }
  });

  test("the quick fix renames a camelCase key", async () => {
    await workbench.open("fix.yaml");
    await workbench.goToLine(6);
    await workbench.chooseFix(/read_only/);
    await workbench.expectLine("read_only: true");
    await workbench.expectSquiggles("warning", 0);
  });

  test("hover explains a key", async () => {
    await workbench.open("hover.yaml");
    await workbench.goToLine(6);
    assert.match(await workbench.hover(/read_only/), /boolean/);
  });

  test("completion finishes a half-typed key", async () => {
    await workbench.open("keys.yaml");
    await workbench.goToLine(6);
    await workbench.typeForSuggestion("review", "review_actor");
    await workbench.press("Tab");
    await workbench.expectSuggestion("local/");
    await workbench.press("Escape");
    await workbench.expectLine("review_actor: ");
  });

  test("completion comes up after $ in quoted text", async () => {
    await workbench.open("quoted.yaml");
    await workbench.goToLine(5);
    await workbench.press("End", "ArrowLeft");
    await workbench.typeForSuggestion("$", "target");
    await workbench.press("Tab");
    await workbench.expectLine('definition_of_done: "🚀 Live on $target"');
  });

  test("completion comes up after $ in block text, and shares the brace that the editor closes", async () => {
    await workbench.open("block.yaml");
    await workbench.goToLine(6);
    await workbench.press("End");
    await workbench.typeForSuggestion("$", "target");
    await workbench.press("Escape");
    await workbench.typeForSuggestion("{", "target");
    await workbench.press("Tab");
    await workbench.page.keyboard.type(".");
    await workbench.expectLine("  Live on ${target}.");
  });

  test("a config written outside the editor takes effect", async () => {
    await workbench.open("config.yaml");
    await workbench.expectSquiggles("warning", 1);
    await changeUntil(
      () => {
        code.write(".actionlint.yaml", "overrides: [{files: [config.yaml], rules: {camel-case-key: error}}]\n");
      },
      () => workbench.squiggles("error").waitFor({ state: "attached", ...briefly }),
    );
    await workbench.expectSquiggles("warning", 0);
  });

  test("another action counts until it is ignored or its folder is deleted", async () => {
    await workbench.open("copy.yaml");
    await changeUntil(
      () => {
        code.write("copies/copy.yml", action("copy", done));
      },
      () => workbench.squiggles("warning").waitFor({ state: "attached", ...briefly }),
    );
    code.write(".gitignore", "copies/\n");
    await workbench.expectSquiggles("warning", 0);
    code.write(".gitignore", "");
    await workbench.expectSquiggles("warning", 1);
    rmSync(path.join(code.workspace, "copies"), { recursive: true });
    await workbench.expectSquiggles("warning", 0);
  });

  test("an untitled buffer is linted", async () => {
    await workbench.command("File: New Untitled Text File");
    await workbench.page.locator('.monaco-editor.focused[data-uri^="untitled:"]').waitFor();
    await workbench.page.keyboard.insertText(action("untitled", done, "readOnly: true"));
    await workbench.command("Change Language Mode");
    await workbench.page.getByPlaceholder("Select Language Mode").fill("yaml");
    await workbench.page.locator(".quick-input-list").getByText("YAML", { exact: true }).first().click();
    await workbench.expectSquiggles("warning", 1);
  });

  test("the status item restarts the server", async () => {
    await workbench.open("restart.yaml");
    await workbench.status("actionlint").click();
    await workbench.page.locator(".quick-input-list .monaco-list-row", { hasText: "Restart Server" }).click();
    await eventually(() => {
      assert.equal(code.serversStarted().length, 2, code.log());
    });
    await workbench.open("restart.yaml");
    await workbench.goToLine(6);
    await workbench.page.keyboard.insertText("readOnly: true");
    await workbench.expectSquiggles("warning", 1);
    await workbench.command("actionlint: Show Output");
    await workbench.page.locator(".output-view .view-line", { hasText: /Started\sactionlint-lsp/ }).first().waitFor();
    assert.doesNotMatch(code.log(), /\[(error|warning)\]|internal error/);
    assert.match(code.log(), /changes are not checked: the folder is not in a git repository/);
  });
});

describe("in a workspace that names its own server", () => {
  useEditor(
    {},
    {
      ".vscode/settings.json": '{"actionlint.serverPath": "tools/server"}',
      "tools/README": "",
      "deploy.yaml": action("deploy", done, "readOnly: true"),
    },
  );

  function setServerPath(value: string | undefined): void {
    code.write(".vscode/settings.json", JSON.stringify({ "actionlint.serverPath": value }));
  }

  async function expectSettingShown(): Promise<void> {
    await workbench.page.locator(".settings-editor").getByText("Server Path").waitFor();
  }

  test("the bundled server runs until the workspace is trusted", async () => {
    const own = path.join(code.workspace, "tools", "server");
    copyFileSync(code.bundledServer(), own);
    await workbench.open("deploy.yaml");
    await workbench.expectSquiggles("warning", 1);
    await expectLastServer(code.bundledServer());

    await workbench.trust();
    await expectLastServer(own);
  });

  test("a missing server is explained, and PATH is the fallback", async () => {
    const spare = path.join(code.bin, "spare");
    renameSync(code.bundledServer(), spare);
    const message = workbench.notification(/nor on PATH\. Install the \.vsix for this platform, or set/);
    await changeUntil(
      () => {
        setServerPath(undefined);
      },
      () => message.waitFor(briefly),
    );
    await message.getByRole("button", { name: "Open Setting" }).click();
    await expectSettingShown();
    await workbench.command("View: Close Editor");
    await workbench.command("actionlint: Preview Action");
    await workbench.notification(/No preview: actionlint's server is not running.*nor on PATH/).waitFor();
    await workbench.command("Notifications: Clear All Notifications");
    await workbench.status("actionlint is not running").click();
    await message.waitFor();

    const onPath = path.join(code.bin, "actionlint-lsp");
    renameSync(spare, onPath);
    await message.getByRole("button", { name: "Try Again" }).click();
    await expectLastServer(onPath);
    await workbench.status("actionlint").waitFor();
    await workbench.open("deploy.yaml");
    await workbench.expectSquiggles("warning", 1);
  });

  test("a setting that names another program is explained", async () => {
    const message = workbench.notification(/is not actionlint's language server/);
    await changeUntil(
      () => {
        setServerPath(process.execPath);
      },
      () => message.waitFor(briefly),
    );
    await message.getByRole("button", { name: "Open Setting" }).click();
    await expectSettingShown();
  });
});

describe("while the server is starting", () => {
  useEditor(
    { "security.workspace.trust.enabled": false, ...documentedSettings("../../docs/editors.md") },
    {
      ".vscode/settings.json": '{"actionlint.serverPath": "tools/server"}',
      // It holds the start up until the test has saved.
      "tools/server": `#!/bin/sh
cd "$(dirname "$0")"
touch waiting
until [ -e go ]; do sleep 0.1; done
exec ../../extensions/cleveragents.actionlint-*/server/actionlint-lsp "$@"
`,
      "cold.yaml": action("cold", done),
      "deleted.yaml": action("deleted", done, "readOnly: true"),
      "declined.yaml": action("declined", done, "readOnly: true"),
    },
  );

  async function expectSaved(name: string): Promise<void> {
    await eventually(() => {
      assert.equal(code.read(`${name}.yaml`), action(name, done, "read_only: true"));
    });
  }

  test("one save applies the safe fixes, with the documented settings", async () => {
    assert.deepEqual(documentedSettings("README.md"), documentedSettings("../../docs/editors.md"));
    await workbench.open("cold.yaml");
    await eventually(() => code.read("tools/waiting"));
    await workbench.press("Control+End");
    await workbench.page.keyboard.insertText("readOnly: true\n");
    await workbench.press("Control+s");
    await eventually(() => {
      assert.match(code.read("cold.yaml"), /readOnly/);
    });
    code.write("tools/go", "");
    await expectSaved("cold");
  });

  test("a save says why it applies no fix under a broken config", async () => {
    await workbench.open("declined.yaml");
    code.write(".actionlint.yaml", "rule: {}\n");
    await workbench.notification(/"fix all" is off/).waitFor();
    await workbench.press("Control+s");
    await workbench.notification(/No fixes were applied/).waitFor();
    code.write(".actionlint.yaml", "");
  });

  // This comes last, because VS Code takes the focus back to a file that a save has created.
  test("a save fixes a file that was deleted under its buffer", async () => {
    await workbench.open("deleted.yaml");
    await workbench.expectSquiggles("warning", 1);
    rmSync(path.join(code.workspace, "deleted.yaml"));
    await workbench.expectSquiggles("warning", 0);
    await workbench.press("Control+s");
    await expectSaved("deleted");
  });
});
