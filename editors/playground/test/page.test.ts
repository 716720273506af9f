import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, test, type TestContext } from "node:test";
import { gzipSync } from "node:zlib";
import type { BrowserContextOptions } from "playwright-core";
import { site } from "../scripts/site.mjs";
import { examples } from "../src/examples";
import { fragmentOf, launch, Playground } from "./playground";

const browser = await launch();
after(() => browser.close());

const [first] = examples;
const firstRules = ["unknown-placeholder", "camel-case-key", "invalid-call"];
const clean = {
  action: "name: local/a\ndescription: A\nstrategy_actor: local/s\nexecution_actor: local/e\ndefinition_of_done: Done.\n",
  script: "",
  config: "callers: [run.sh]\n",
};

async function newProfile(t: TestContext, options?: BrowserContextOptions) {
  const profile = await browser.newProfile(options);
  t.after(() => profile.close());
  return profile;
}

test("the whole site is under 5 MB gzipped, and has the licences of what it bundles", (t) => {
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(path.join(site, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${String(total)} bytes`);
  assert.ok(total < 5_000_000);
  const licences = readFileSync(path.join(site, "licences.txt"), "utf8");
  const format = "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}";
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  const modules = execFileSync("go", ["list", "-deps", "-f", format, "./server"], { env, encoding: "utf8" });
  // The last two are bundled only because another package needs them.
  for (const name of ["Go go1", ...modules.trim().split(/\s+/), "@codemirror/view", "dompurify", "marked", "style-mod"]) {
    assert.ok(licences.includes(`======== ${name}`), name);
  }
});

test("it shows progress, survives a failed download, and keeps what was typed meanwhile", async (t) => {
  const playground = new Playground(await (await newProfile(t)).newPage());
  const { page } = playground;
  let fail = (): void => undefined;
  const failing = new Promise<void>((resolve) => (fail = resolve));
  await page.route("**/*.bin", (route) => failing.then(() => route.fulfill({ status: 503 })), { times: 1 });
  await page.goto("/");
  await page.getByRole("progressbar").waitFor();
  await page.getByText("Loading the linter… 0%").waitFor();
  await playground.editor("action").fill(`${clean.action}state: nope\n`);
  await playground.screenshot("loading");
  fail();
  await playground.notice(/did not load.*503/);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("invalid-state", { exact: true }).waitFor();
  assert.equal(await page.getByRole("progressbar").count(), 0);
});

test("editing", async (t) => {
  const playground = await Playground.visit(await newProfile(t));
  const { page } = playground;

  await t.test("findings are marked in each file, with hover, fixes and a preview", async () => {
    assert.deepEqual(await playground.rules(), firstRules);
    const marked = await page.locator(".cm-lintRange").allTextContents();
    assert.deepEqual(marked, ["${enviroment}", "strategyActor", "200"]);
    assert.deepEqual(await page.locator(".filled-in").allTextContents(), ["${service}", "${replicas}"]);
    assert.match(await page.locator("#preview").innerText(), /All 2 replicas pass/);
    await playground.screenshot("light");
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator("#action").getByText("strategyActor").hover();
    await page.locator(".cm-lsp-hover-tooltip").getByText("plans the work").waitFor();
    await playground.screenshot("dark");
    await page.locator("#tooltips").getByRole("button", { name: "Rename to 'strategy_actor'" }).click();
    assert.deepEqual(await playground.rules(), ["unknown-placeholder", "invalid-call"]);
  });

  await t.test("safe fixes change nothing else, and can be undone", async () => {
    await playground.choose(first.title);
    await page.getByRole("button", { name: "Apply safe fixes" }).click();
    assert.equal(await playground.text("action"), first.texts.action.replace("strategyActor", "strategy_actor"));
    await playground.press("Control+z");
    assert.equal(await playground.text("action"), first.texts.action);
  });

  await t.test("a rule is explained", async () => {
    await page.getByRole("button", { name: "camel-case-key", exact: true }).click();
    await playground.notice(/^camel-case-key: /);
  });

  await t.test("the config takes effect, and shows its own mistakes", async () => {
    await playground.append("config", "rules: {camel-case-key: off}\n");
    assert.deepEqual(await playground.rules(), ["unknown-placeholder", "invalid-call"]);
    await playground.append("config", "calers: []\n");
    assert.deepEqual(await playground.rules(), ["unknown-placeholder", "invalid-call", "config"]);
  });

  await t.test("what a policy could not judge is said", async () => {
    const config = `${clean.config}policies: {careful: {require: {automation_profile: manual}}}\n`;
    await playground.follow(fragmentOf({ ...clean, action: `${clean.action}automation_profile: \${PROFILE}\n`, config }));
    assert.match(await page.locator(".unchecked").innerText(), /The policy 'careful' did not judge/);
  });

  await t.test("a file that is not checked is not called clean", async () => {
    await playground.follow(fragmentOf({ ...clean, action: "on: push\njobs: {}\n" }));
    assert.match(await page.locator("#findings").innerText(), /^actions\/action.yaml is not checked[^\n]*$/);
    const script = "agents plan use local/b\n";
    await playground.follow(fragmentOf({ ...clean, script, config: "" }));
    assert.match(await page.locator("#findings").innerText(), /^run.sh is not checked[^\n]*$/);
    await playground.screenshot("unchecked");
    await playground.append("config", clean.config);
    assert.equal(await page.locator(".unchecked").count(), 0);
    await playground.paste("script", "echo no call\n");
    assert.equal(await page.locator("#findings").innerText(), "No problems found");
  });

  await t.test("completion corrects the indentation, opens a key's values, and knows the action in a call", async () => {
    const action = `${clean.action}arguments:\n  - name: level\n`;
    await playground.follow(fragmentOf({ ...clean, action }));
    await playground.append("action", "    sta");
    await playground.complete("state");
    await page.getByRole("option", { name: "archived" }).waitFor();
    await playground.screenshot("completion");
    await playground.complete("available");
    assert.equal(await playground.text("action"), `${action}state: available`);
    await playground.append("script", "agents plan use local/a --arg ");
    await playground.complete("level");
    assert.equal(await playground.text("script"), "agents plan use local/a --arg level=");
  });

  await t.test("Enter starts a new line after a value that is typed in full", async () => {
    await playground.follow(fragmentOf(clean));
    await playground.append("action", "read_only: tru");
    await playground.press("e");
    await page.getByRole("option", { name: "true" }).waitFor();
    // The library takes no Enter in a list's first moments.
    await page.waitForTimeout(200);
    await playground.press("Enter");
    assert.equal(await playground.text("action"), `${clean.action}read_only: true\n`);
    await playground.append("script", "agents plan use local/");
    await playground.press("a");
    await page.locator(".cm-completionLabel").getByText("local/a").waitFor();
    await page.waitForTimeout(200);
    await playground.press("Enter");
    assert.equal(await playground.text("script"), "agents plan use local/a\n");
  });

  await t.test("a double click applies one fix", async () => {
    await playground.follow(fragmentOf({ ...clean, action: `${clean.action}readOnly: true\nreviewActor: local/r\n` }));
    await page.locator("#findings .fix").first().hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await playground.settle();
    }
    assert.equal(await playground.text("action"), `${clean.action}read_only: true\nreviewActor: local/r\n`);
  });

  await t.test("the key for fixes waits for the report", async () => {
    await playground.follow(fragmentOf({ ...clean, action: `${clean.action}readOnly: true\n` }));
    await playground.editor("action").press("Control+End");
    // Both keys come in one task, so no report can come between them.
    await playground.editor("action").evaluate((editor) => {
      editor.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      editor.dispatchEvent(new KeyboardEvent("keydown", { key: ".", ctrlKey: true }));
    });
    await page.locator("#findings .fix:focus").waitFor();
  });

  await t.test("a rename says what it left", async () => {
    await playground.follow(fragmentOf({ ...clean, script: "agents plan use local/a\nACTION=local/a\n" }));
    await playground.editor("action").press("End");
    await playground.press("F2");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.type("local/b\n");
    await playground.editor("script").getByText("local/b").waitFor();
    await playground.notice(/did not rename 'local\/a' at run.sh:2/);
  });

  await t.test("an empty file is completed to an action with no problem", async () => {
    await playground.choose("Start from nothing");
    await playground.editor("action").press("Control+Space");
    await playground.complete("action");
    assert.equal(await page.locator("#findings").innerText(), "No problems found");
    await playground.screenshot("clean");
  });

  await t.test("the keyboard reaches every part, a fix, a hover and rename", async () => {
    await playground.choose(first.title);
    await page.getByLabel("Example or draft").focus();
    const visited = new Set<string | undefined>();
    for (let tabs = 0; tabs < 40 && !visited.has("Preview"); tabs++) {
      await page.keyboard.press("Tab");
      visited.add(await page.evaluate(() => document.activeElement?.closest(".pane")?.querySelector("h2")?.textContent));
    }
    assert.deepEqual([...visited], [undefined, "Action", "Problems", "Calling script", "Config", "Preview"]);

    await playground.editor("action").focus();
    await playground.press("F8", "Control+.", "Enter");
    assert.match(await playground.text("action"), /to \$\{environment\}/);
    await playground.press("ArrowLeft", "ArrowLeft", "Control+i");
    await page.locator(".cm-lsp-hover-tooltip").getByText("staging").waitFor();
    await playground.press("Escape");
    await page.locator(".cm-lsp-hover-tooltip").waitFor({ state: "detached" });

    await playground.editor("script").press("Control+End");
    await playground.press(...Array<string>(7).fill("ArrowLeft"), "F2");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.type("copies");
    await playground.screenshot("rename");
    await playground.press("Enter");
    await playground.editor("action").getByText("${copies}").waitFor();
    assert.match(await playground.text("script"), /--arg copies=200/);
    await page.locator("#script .cm-content:focus").waitFor();
  });

  await t.test("rename offers an action's whole name, and says why it refuses", async () => {
    await playground.choose(first.title);
    await playground.editor("action").press("F2");
    await playground.notice(/put the cursor on an argument/);
    const openDialog = async () => {
      await playground.editor("action").press("End");
      await playground.press("F2");
      await page.getByRole("dialog").waitFor();
    };
    await openDialog();
    assert.equal(await page.getByLabel("New name").inputValue(), "ops/deploy");
    await page.keyboard.type("ship\n");
    await playground.notice(/Nothing was renamed.*namespace\/name/);
    await openDialog();
    await page.keyboard.type("ops/ship");
    await playground.press("Escape");
    assert.equal(await playground.text("action"), first.texts.action);
  });

  await t.test("a hover closes when the focus leaves its editor", async () => {
    await playground.editor("action").press("F8");
    await page.locator(".cm-tooltip-hover").waitFor();
    await playground.press("Tab");
    await page.locator(".cm-tooltip-hover").waitFor({ state: "detached" });
  });

  playground.assertNoFaults();
});

test("links", async (t) => {
  const profile = await newProfile(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const requested: string[] = [];
  profile.on("request", (request) => requested.push(request.url()));
  const playground = await Playground.visit(profile);
  const { page } = playground;
  const own = `${first.texts.action}# mine: é 日本語 🚀`;
  await playground.editor("action").fill(own);

  await t.test("a shared link opens with the same text elsewhere", async (t) => {
    await page.getByRole("button", { name: "Share" }).click();
    await playground.notice(/Link copied/);
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const other = await Playground.visit(await newProfile(t), new URL(link).hash);
    assert.equal(await other.text("action"), own);
    assert.equal(await other.text("script"), first.texts.script);
  });

  await t.test("a broken or oversized link gets a message, and leaves the text alone", async () => {
    const bad: [string, RegExp][] = [
      ["#top", /not one that the playground made/],
      ["#v1=", /broken/],
      ["#v1=%%%", /broken/],
      [fragmentOf(clean).slice(0, -3), /broken/],
      [fragmentOf("no JSON"), /broken/],
      [fragmentOf("null"), /broken/],
      [fragmentOf('{"action": 1, "script": "", "config": ""}'), /broken/],
      [`#v1=${"A".repeat(100_000)}`, /too much text/],
      [fragmentOf({ ...clean, action: " ".repeat(40_000_000) }), /too much text/],
    ];
    for (const [fragment, message] of bad) {
      await playground.follow(fragment);
      assert.match(await page.locator("#notice").innerText(), message, fragment.slice(0, 40));
      assert.equal(await playground.text("action"), own);
      assert.ok(page.url().endsWith(fragment));
    }
    await playground.screenshot("bad-link");
  });

  await t.test("Back leads from an example to the link before it", async () => {
    await playground.follow(fragmentOf(clean));
    await playground.choose(first.title);
    await page.goBack();
    await playground.editor("action").getByText("local/a").waitFor();
  });

  await t.test("text from a link stays text", async () => {
    const markup = "<img src=x onerror=alert(1)> ![i](x) [a](x) ``` <b>b</b>";
    const quoted = JSON.stringify(markup);
    await playground.follow(
      fragmentOf({
        action: `${clean.action.replace(": A", `: ${quoted}`)}arguments:\n  - {name: n, description: ${quoted}}\n`,
        script: "agents plan use local/a --arg n=1",
        config: `${clean.config}policies: {p: {message: ${quoted}, require: {read_only: true}}}\n`,
      }),
    );
    const alive = page.locator("main, #tooltips, #notice").locator("img:not(.cm-widgetBuffer), a, b");
    const assertIsText = async (place: string) => {
      await page.locator(place).getByText(markup).first().waitFor();
      assert.equal(await alive.count(), 0, place);
    };
    await assertIsText("#preview");
    await assertIsText("#findings");
    await page.getByRole("button", { name: "p", exact: true }).click();
    await assertIsText("#notice");
    await playground.editor("script").press("Control+End");
    await playground.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Control+i");
    await assertIsText(".cm-lsp-hover-tooltip");
    await playground.append("script", "\nagents plan use local/a --arg ");
    await assertIsText(".cm-completionInfo");
  });

  await t.test("text that is too large for a link gets a message", async () => {
    await playground.append("config", `# ${randomBytes(50_000).toString("hex")}`);
    await page.getByRole("button", { name: "Share" }).click();
    await playground.notice(/too much text for a link/);
  });

  await t.test("only the site's own files are asked for, and the policy forbids the rest", async () => {
    const ours = ["", ...readdirSync(site)].map((name) => browser.address + name);
    assert.deepEqual(requested.filter((url) => !ours.includes(url) && !url.startsWith("blob:")), []);
    playground.assertNoFaults();
    // Without the policy a data: address would load, and it needs no other host.
    const canFetch = () => fetch("data:,x").then(Boolean, () => false);
    assert.equal(await page.evaluate(canFetch), false);
    assert.equal(await page.workers()[0]?.evaluate(canFetch), false);
  });
});

test("one's own text", async (t) => {
  const profile = await newProfile(t);
  const playground = await Playground.visit(profile);
  const { page } = playground;
  const drafts = page.locator("optgroup[label='Your drafts'] option");
  const own = `${first.texts.action}# mine`;

  await t.test("outlives a reload", async () => {
    await playground.append("action", "# mine");
    await playground.append("script", "# mine too");
    await playground.reload();
    assert.equal(await playground.text("action"), own);
    assert.equal(await playground.text("script"), `${first.texts.script}# mine too`);
  });

  await t.test("outlives a link, whose own edits outlive a reload", async () => {
    await playground.follow(fragmentOf(clean));
    await playground.notice(/Your own is kept/);
    await playground.append("action", "# edited");
    assert.equal(await page.locator("#notice").innerText(), "");
    await playground.reload();
    assert.equal(await playground.text("action"), `${clean.action}# edited`);
    await playground.choose(await drafts.filter({ hasText: "ops/deploy" }).innerText());
    assert.equal(await playground.text("action"), own);
  });

  await t.test("outlives deleting, by undo", async () => {
    await page.getByRole("button", { name: "Delete draft" }).click();
    assert.equal(await drafts.count(), 1);
    await page.getByRole("button", { name: "Undo" }).click();
    assert.equal(await drafts.count(), 2);
    assert.equal(await playground.text("action"), own);
  });

  await t.test("outlives an edit in another tab", async () => {
    const other = await Playground.visit(profile);
    await other.append("action", " there");
    await playground.append("action", " here");
    await Promise.all([other.reload(), playground.reload()]);
    assert.equal(await other.text("action"), `${own} there`);
    assert.equal(await playground.text("action"), `${own} here`);
  });

  await t.test("outlives deleting and undo in a tab that is behind", async () => {
    const other = await Playground.visit(profile);
    await other.append("config", "# newer");
    await page.getByRole("button", { name: "Delete draft" }).click();
    await page.getByRole("button", { name: "Undo" }).click();
    assert.match(await playground.text("config"), /# newer$/);
  });

  await t.test("is not dropped in silence when the storage is full", async () => {
    await page.evaluate(() => {
      for (let size = 1 << 22; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(String(size), "x".repeat(size));
        } catch {
          // A smaller item may still fit.
        }
      }
    });
    await playground.append("action", ", and it has no room");
    await playground.notice(/will not store your text/);
    // Playwright answers no to the question whether to discard it.
    await playground.choose(first.title);
    assert.equal(await playground.text("action"), `${own} here, and it has no room`);
    await page.evaluate(() => {
      localStorage.clear();
    });
    await playground.append("action", ", until now");
    assert.equal(await page.locator("#notice").innerText(), "");
  });

  playground.assertNoFaults();
});

test("a crashed worker gets a message and a restart", async (t) => {
  const playground = await Playground.visit(await newProfile(t));
  const crash = () =>
    playground.page.workers().at(-1)?.evaluate(() => {
      setTimeout(reportError, 50, new Error("out of memory"));
    });
  await crash();
  await playground.notice(/crashed, and was restarted.*out of memory/);
  assert.deepEqual(await playground.rules(), firstRules);
  await crash();
  await playground.notice(/crashed twice/);
  assert.match(await playground.page.locator("#findings").innerText(), /^Nothing is checked/);
  await playground.screenshot("crash");
  await playground.page.getByRole("button", { name: "Restart" }).click();
  assert.deepEqual(await playground.rules(), firstRules);
  await playground.append("action", "state: nope\n");
  assert.ok((await playground.rules()).includes("invalid-state"));
});

test("correcting a text that crashes the worker starts one more, and no other", async (t) => {
  const playground = await Playground.visit(await newProfile(t));
  await playground.paste("script", `agents plan use ${"$(".repeat(20_000)}`);
  await playground.notice(/crashed twice/);
  let workers = 0;
  playground.page.on("worker", () => workers++);
  await playground.paste("script", first.texts.script);
  assert.deepEqual(await playground.rules(), firstRules);
  assert.equal(workers, 1);
});

test("on a phone, nothing is wider than the screen", async (t) => {
  const viewport = { width: 360, height: 1800 };
  const playground = await Playground.visit(await newProfile(t, { viewport, isMobile: true, hasTouch: true }));
  await playground.screenshot("phone");
  await playground.append("action", `${"x".repeat(200)}: y\n`);
  assert.equal(await playground.page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
});
