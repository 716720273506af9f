// Edits each kind of caller in a real VS Code.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { action, code, done, useEditor, workbench } from "./editor";
import { eventually } from "./eventually";

const region = [
  "arguments:",
  '  - {name: region, required: true, description: Where it runs, validation_pattern: "^(eu|us|ap)$"}',
  "  - {name: size, type: integer, default: 3}",
];
const config = `callers: ["**"]
deprecated: {local/old: Use local/ship}
policies:
  reviewed: {files: [unreviewed.yaml], require: {review_actor: local/judge}}
`;

const longLine = 'print("This line is long enough to have a column at which a call has its argument")';

const inJavaScript = {
  text: 'execa("agents", ["plan", "use", "local/ship"]);\n',
  fixed: 'execa("agents", ["plan", "use", "local/ship", "--arg", "region=us"]);',
};

// Each file has a call that lacks an argument, and fixed is that line after the fix.
const callers = {
  justfile: {
    text: "ship:\n    @agents plan use local/ship\n",
    fixed: "    @agents plan use local/ship --arg region=us",
  },
  "Taskfile.yml": {
    text: "version: '3'\ntasks:\n  ship:\n    cmds:\n      - agents plan use local/ship\n",
    fixed: "      - agents plan use local/ship --arg region=us",
  },
  "package.json": {
    text: '{"scripts": {"ship": "agents plan use local/ship"}}\n',
    fixed: '{"scripts": {"ship": "agents plan use local/ship --arg region=us"}}',
  },
  // The brackets and braces would mean something else in a glob.
  "[id].js": inJavaScript,
  "{a,b}.js": inJavaScript,
};

describe("in a project with callers", () => {
  // VS Code gives up its search for YAML after 7 seconds. Here it finds nothing, and the first file is no YAML,
  // so only the config can start the extension.
  useEditor(
    { "security.workspace.trust.enabled": false, "search.exclude": { "**": true } },
    {
      ...Object.fromEntries(Object.entries(callers).map(([name, { text }]) => [name, text])),
      ".actionlint.yaml": config,
      "careful.yaml": "name: team/careful\napprove_plan: 1.0\nrequire_sandbox: true\n",
      deploy: "agents plan use local/ship --arg regon=eu\n",
      "i.js": 'execa("agents", ["plan", "use", "local/ship", "--arg", "regon=eu"]);\n',
      "gone.py": `subprocess.run(["agents", "plan", "use", "local/ship", "--arg", "region=eu"])\n${longLine}\n`,
      "new.py": "import subprocess\n",
      "old.py": 'subprocess.run(["agents", "plan", "use", "local/old"])\n',
      "old.yaml": action("old", done),
      "ship.sh": "agents plan use local/ship ",
      "ship.yaml": action("ship", 'definition_of_done: "$size are live in $region"', ...region),
      "unreviewed.yaml": action("unreviewed", done),
    },
  );

  for (const [name, { fixed }] of Object.entries(callers)) {
    test(`a missing argument is added in ${name}`, async () => {
      await workbench.open(name);
      await workbench.expectSquiggles("warning", 1);
      await workbench.goTo("local/ship");
      await workbench.chooseFix(/Add --arg region=us/);
      await workbench.expectLine(fixed);
      // The file is not saved, so the finding goes only if the server has the buffer.
      await workbench.expectSquiggles("warning", 0);
    });
  }

  test("a caller that [id].js would match as a glob gets each edit once", async () => {
    await workbench.open("i.js");
    await workbench.expectSquiggles("warning", 1);
    await workbench.goToLine(1);
    await workbench.page.keyboard.insertText("await ");
    await workbench.goTo("regon");
    await workbench.chooseFix(/region/);
    await workbench.expectLine('await execa("agents", ["plan", "use", "local/ship", "--arg", "region=eu"]);');
  });

  test("a deprecated action is struck through, and hover has the advice", async () => {
    await workbench.open("old.py");
    await workbench.page.locator(".view-line .squiggly-inline-deprecated", { hasText: "local/old" }).waitFor();
    await workbench.goTo("local/old");
    await workbench.hover(/Deprecated: Use local\/ship/);
  });

  test("a call's values and profile complete", async () => {
    await workbench.open("ship.sh");
    await workbench.press("End");
    await workbench.typeForSuggestion("--arg ", "region");
    await workbench.press("Tab");
    await workbench.expectSuggestion("eu");
    await workbench.press("Tab");
    await workbench.typeForSuggestion(" --automation-profile tea", "team/careful");
    await workbench.press("Tab");
    await workbench.expectLine("agents plan use local/ship --arg region=eu --automation-profile team/careful");
    await workbench.hover(/require_sandbox: true/);
  });

  test("a Python file is served once it has a call", async () => {
    await workbench.open("new.py");
    await workbench.press("Control+End");
    await workbench.page.keyboard.insertText('subprocess.run(["agents", "plan", "use", "local/ship"])');
    await workbench.expectSquiggles("warning", 1);
    await workbench.goTo("local/ship");
    await workbench.chooseFix(/Ignore this rule here/);
    await workbench.expectLine("# actionlint: ignore[invalid-call]");
    await workbench.expectSquiggles("warning", 0);
    await workbench.hover(/--arg size \(integer, optional, default 3\)/);
  });

  test("a caller whose language changes gets each edit once", async () => {
    await workbench.open("deploy");
    await workbench.expectSquiggles("warning", 1);
    for (const language of ["Shell Script", "Plain Text"]) {
      await workbench.command("Change Language Mode");
      await workbench.page.locator(".quick-input-box input").fill(language);
      await workbench.page.locator(".quick-input-list").getByText(language, { exact: true }).first().click();
      await workbench.goToLine(1);
      await workbench.page.keyboard.insertText("  ");
      await workbench.goTo("regon");
      await workbench.chooseFix(/region/);
      await workbench.expectLine("  agents plan use local/ship --arg region=eu");
      await workbench.expectSquiggles("warning", 0);
      await workbench.command("File: Revert File");
      await workbench.expectSquiggles("warning", 1);
    }
  });

  test("a caller is served again after a restart, and an argument is renamed from it", async () => {
    // Only the file on the disk still has this call, so its edit has no place in the buffer.
    await workbench.open("gone.py");
    await workbench.goToLine(1);
    await workbench.press("Control+Shift+k");
    await workbench.command("actionlint: Restart Server");
    await eventually(() => {
      assert.equal(code.serversStarted().length, 2, code.log());
    });
    await workbench.open("[id].js");
    await workbench.goTo("region");
    await workbench.rename("zone");
    await workbench.expectLine('execa("agents", ["plan", "use", "local/ship", "--arg", "zone=us"]);');
    await workbench.open("justfile");
    await workbench.expectLine("    @agents plan use local/ship --arg zone=us");
    await workbench.open("gone.py");
    await workbench.expectLine(longLine);
  });

  test("a policy's missing key is added", async () => {
    await workbench.open("unreviewed.yaml");
    await workbench.expectSquiggles("warning", 1);
    await workbench.goTo("name");
    await workbench.chooseFix(/Add 'review_actor: local\/judge'/);
    await workbench.expectLine("review_actor: local/judge");
  });

  test("a typo in the config is corrected", async () => {
    await workbench.open(".actionlint.yaml");
    await workbench.press("Control+End");
    await workbench.page.keyboard.insertText("exclde: []");
    await workbench.expectSquiggles("error", 1);
    await workbench.goTo("exclde");
    await workbench.chooseFix(/Replace with 'exclude'/);
    await workbench.expectLine("exclude: []");
  });
});
