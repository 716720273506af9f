// Follows changes across a project in a real VS Code, with default settings.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { action, code, done, target, useEditor, workbench } from "./editor";
import { eventually } from "./eventually";

const coverage = `name: ops/raise-coverage
description: Raise \${package} to \${target}%
strategy_actor: local/planner
execution_actor: local/coder
readOnly: false
definition_of_done: |
  Coverage of $package is at least $target%.
  The run on \${CI_HOST} costs under $$5.
automation_profile: supervised
arguments:
  - name: package
    required: true
  - name: target
    type: integer
    default: 80
invariants:
  - No test is deleted
`;

describe("in a project", () => {
  useEditor(
    { "security.workspace.trust.enabled": false },
    {
      ".actionlint.yaml": 'callers: ["*.sh"]\nenv: {CI_HOST: ci.example.com}\n',
      "blank.yaml": "",
      "coverage.yaml": coverage,
      "docker-compose-up.yaml": action("up", done, "readOnly: true", "reviewActor: local/coder"),
      "nightly.sh": "agents plan use ops/raise-coverage \\\n  --arg package=billing --arg target=ninety\n",
      "planner.yaml": "name: local/planner\nmodel: large\nprovider: local\n",
      "release.yaml": action("release", 'definition_of_done: "Tag $nope"', "longDescription: Tags it"),
      "second.yaml": action("second", done, ...target),
      "typing.yaml": action("typing", done, ...target),
    },
  );

  async function expectProblem(text: RegExp, count = 1): Promise<void> {
    await eventually(async () => {
      assert.equal(await workbench.page.locator(".markers-panel .monaco-list-row", { hasText: text }).count(), count);
    });
  }

  test("closed files have their problems listed", async () => {
    await workbench.command("Problems: Focus on Problems View");
    await expectProblem(/invalid-call/);
    await expectProblem(/docker-compose-up\.yaml/);
  });

  test("placeholders are coloured, and the preview follows edits", async () => {
    await workbench.open("coverage.yaml");
    await eventually(async () => {
      const colours = await Promise.all(["Coverage", "$package", "CI_HOST", "$$"].map((text) => workbench.colourOf(text)));
      assert.equal(new Set(colours).size, 4, colours.join());
    });
    await workbench.page.getByRole("button", { name: "Preview Action" }).click();
    await workbench.expectLine("  Raise ⟨package⟩ to 80%");
    await workbench.open("coverage.yaml");
    await workbench.goToLine(15);
    await workbench.press("End", "Backspace");
    await workbench.page.keyboard.insertText("5");
    await workbench.expectLine("  Raise ⟨package⟩ to 85%");
    await workbench.expectSquiggles("warning", 1);
  });

  test("the preview follows a config that changes on the disk", async () => {
    await workbench.expectLine("  The run on ci.example.com costs under $5.");
    writeFileSync(path.join(code.workspace, ".actionlint.yaml"), 'callers: ["*.sh"]\nenv: {CI_HOST: ci.example.org}\n');
    await workbench.expectLine("  The run on ci.example.org costs under $5.");
  });

  test("the preview follows the active action, and marks what no argument fills", async () => {
    await workbench.open("release.yaml");
    await workbench.expectLine("  Tag ⟨nope: not an argument⟩");
    await workbench.open("planner.yaml");
    await workbench.expectLine("  Tag ⟨nope: not an argument⟩");
  });

  test("the preview follows a file that becomes an action", async () => {
    await workbench.open("blank.yaml");
    await workbench.page.keyboard.insertText(action("blank", "definition_of_done: It was pasted"));
    await workbench.expectLine("  It was pasted");
  });

  test("renaming an argument reaches its caller", async () => {
    await workbench.command("View: Close Editors in Other Groups");
    await workbench.open("coverage.yaml");
    await workbench.goToLine(13);
    await workbench.press("End");
    await workbench.rename("goal");
    await workbench.expectLine("description: Raise ${package} to ${goal}%");
    await workbench.open("nightly.sh");
    await workbench.expectLine("  --arg package=billing --arg goal=ninety");
  });

  test("a call completes, and leads to its action, and that to its actor", async () => {
    await workbench.open("nightly.sh");
    await workbench.press("Control+End");
    await workbench.page.keyboard.insertText("agents plan use");
    await workbench.typeForSuggestion(" ops", "ops/raise-coverage");
    await workbench.press("Tab");
    await workbench.page.keyboard.insertText(" --arg");
    await workbench.typeForSuggestion(" ", "package");
    await workbench.press("Tab");
    await workbench.expectLine("agents plan use ops/raise-coverage --arg package=");
    await workbench.press("Home", ...Array<string>(18).fill("ArrowRight"), "F12");
    await workbench.expectActive("coverage.yaml");
    await workbench.goToLine(3);
    await workbench.press("End", "F12");
    await workbench.expectActive("planner.yaml");
    await workbench.hover(/model: large/);
  });

  test("an actor's own file finds the actions that use it", async () => {
    await workbench.open("planner.yaml");
    await workbench.goTo("local/planner");
    await workbench.press("Shift+F12");
    await workbench.page.locator(".ref-tree .monaco-list-row", { hasText: "coverage.yaml" }).waitFor();
  });

  test("completion works where Enter leaves the cursor", async () => {
    await workbench.open("typing.yaml");
    await workbench.goToLine(9);
    await workbench.press("End", "Enter");
    await workbench.typeForSuggestion("argu", "argument");
    await workbench.press("Tab");
    await workbench.page.keyboard.insertText("size");
    await workbench.press("Escape", "Control+End", "Backspace", "Enter");
    await workbench.typeForSuggestion("inputs", "inputs_schema");
    await workbench.press("Tab");
    await workbench.expectSuggestion("schema");
    await workbench.press("Tab");
    for (const line of ["  - name: size", "    description: What it means", "inputs_schema:", "  type: object"]) {
      await workbench.expectLine(line);
    }
  });

  test("a list that is completed where Enter leaves the cursor starts its first item", async () => {
    await workbench.open("second.yaml");
    await workbench.goToLine(9);
    await workbench.press("End", "Enter");
    await workbench.typeForSuggestion("invariants", "invariants");
    await workbench.press("Tab");
    await workbench.page.keyboard.insertText("Be kind");
    await workbench.expectLine("invariants:");
    await workbench.expectLine("  - Be kind");
  });

  test("an action that VS Code takes for Compose has fix all in the light bulb", async () => {
    await workbench.open("docker-compose-up.yaml");
    await workbench.page.locator(".statusbar").getByText("Compose", { exact: true }).waitFor();
    await workbench.expectSquiggles("warning", 2);
    await workbench.goToLine(6);
    await workbench.chooseFix(/Fix all in this file/);
    await workbench.expectLine("review_actor: local/coder");
  });

  test("the light bulb explains a rule", async () => {
    await workbench.open("release.yaml");
    await workbench.goToLine(6);
    await workbench.chooseFix(/Explain this rule/);
    await workbench.expectLine("# camel-case-key");
  });

  test("one command fixes the whole workspace", async () => {
    await workbench.command("actionlint: Fix All in Workspace");
    await expectProblem(/camel-case-key/, 0);
    await workbench.command("File: Save All Files");
    await eventually(() => {
      assert.match(code.read("release.yaml"), /long_description/);
    });
  });

  test("the config has completion, and takes effect unsaved", async () => {
    await workbench.open(".actionlint.yaml");
    await workbench.press("Control+End");
    await workbench.typeForSuggestion("rul", "rules");
    await workbench.press("Tab");
    await workbench.typeForSuggestion("invalid-cal", "invalid-call");
    await workbench.press("Tab");
    await workbench.typeForSuggestion("of", "off");
    await workbench.press("Tab");
    await workbench.expectLine("  invalid-call: off");
    await expectProblem(/invalid-call/, 0);
  });
});
