// Edits an action on a git branch in a real VS Code.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { action, code, done, useEditor, workbench } from "./editor";
import { eventually } from "./eventually";

const guarded = action("audit", done, "read_only: true", "automation_profile: review", "reviewActor: local/judge");

describe("on a branch", () => {
  useEditor(
    {},
    {
      ".actionlint.yaml": "callers: ['*no*/[such](file)']\n",
      ".vscode/settings.json": "{}",
      "audit.yaml": guarded,
    },
    { onBranch: true, screen: { permissions: ["clipboard-read", "clipboard-write"] } },
  );

  async function replaceValue(line: number, old: string, value: string): Promise<void> {
    await workbench.goToLine(line);
    await workbench.press("End", ...Array<string>(old.length).fill("Shift+ArrowLeft"));
    await workbench.page.keyboard.insertText(value);
  }

  // The explorer would open the file a second time, in the review's group.
  async function leaveReview(): Promise<void> {
    await workbench.page.getByRole("tab", { name: "audit.yaml" }).click();
    await workbench.expectActive("audit.yaml");
  }

  test("nothing is compared in Restricted Mode, and the status item says so and has the notes as text", async () => {
    await workbench.open("audit.yaml");
    await replaceValue(7, "review", "full-auto");
    await workbench.command("actionlint: Review Branch");
    await workbench.notification(/No review: .*a workspace that you trust/).waitFor();
    await workbench.command("Notifications: Clear All Notifications");
    await workbench.status("actionlint, 1 note").hover();
    const tooltip = workbench.page.locator(".workbench-hover", { hasText: "until you trust the workspace" });
    await tooltip.filter({ hasText: "*no*/[such](file)" }).waitFor();
    await eventually(() => {
      assert.match(code.log(), /Note: .*such/);
    });
    await workbench.expectSquiggles("warning", 1);
  });

  test("once the workspace is trusted, a change is reported as it is typed", async () => {
    await workbench.trust();
    await workbench.status("actionlint against main, 1 note").waitFor();
    await workbench.open("audit.yaml");
    await workbench.expectSquiggles("warning", 2);
    await replaceValue(6, "true", "false");
    await workbench.expectSquiggles("warning", 3);
    await workbench.hover(/'read_only' changed from true to false/);
  });

  test("the review has the unsaved changes", async () => {
    await workbench.command("actionlint: Review Branch");
    await workbench.rendered("full-auto").waitFor();
  });

  test("the old value is restored, and the next review is without it", async () => {
    await leaveReview();
    await workbench.goTo("full-auto");
    await workbench.chooseFix(/Restore the old value/);
    await workbench.expectLine("automation_profile: review");
    await workbench.expectSquiggles("warning", 2);
    await workbench.command("actionlint: Review Branch");
    await workbench.rendered("full-auto").waitFor({ state: "detached" });
    await workbench.rendered("read_only").waitFor();
  });

  test("the Action-Change line is copied, and a commit with it accepts the change", async () => {
    await leaveReview();
    await workbench.goTo("false");
    await workbench.chooseFix(/Action-Change/);
    await workbench.notification(/Copied the Action-Change line/).waitFor();
    const line = await workbench.page.evaluate<string>("navigator.clipboard.readText()");
    assert.equal(line, "Action-Change: local/audit REASON");
    await workbench.press("Control+s");
    await eventually(() => {
      assert.match(code.read("audit.yaml"), /read_only: false/);
    });
    code.git("commit", "--all", "--message", line.replace("REASON", "It files tickets now"));
    await workbench.expectSquiggles("info", 1);
    await workbench.hover(/It files tickets now/);
  });

  test("the setting names another ref, or none", async () => {
    code.write(".vscode/settings.json", '{"actionlint.against": "HEAD"}');
    await workbench.status("actionlint against HEAD, 1 note").waitFor();
    await workbench.expectSquiggles("info", 0);
    code.write(".vscode/settings.json", '{"actionlint.against": ""}');
    await workbench.status("actionlint, 1 note").waitFor();
    await workbench.command("actionlint: Review Branch");
    await workbench.notification(/No review: .*'against' is empty/).waitFor();
  });
});
