// The page must list what the command reports on the same three files.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { examples } from "../src/examples";
import { fileNames, paths, type Texts } from "../src/files";
import { fragmentOf, launch, Playground } from "./playground";

interface Position {
  line: number;
  column: number;
}

interface Diagnostic {
  file: string;
  rule: string;
  severity: string;
  message: string;
  range: { start: Position; end: Position };
}

const scratch = mkdtempSync(path.join(tmpdir(), "actionlint-playground-"));
const command = path.join(scratch, "actionlint");
const project = path.join(scratch, "project");
mkdirSync(path.dirname(path.join(project, paths.action)), { recursive: true });
execFileSync("go", ["build", "-o", command, "../../cmd/actionlint"]);

const browser = await launch();
// A small window takes less time to draw.
const playground = await Playground.visit(await browser.newProfile({ viewport: { width: 320, height: 200 } }));

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

async function fromCommand(texts: Texts): Promise<string[]> {
  for (const name of fileNames) {
    writeFileSync(path.join(project, paths[name]), texts[name]);
  }
  const { stdout } = await promisify(execFile)(command, ["--format", "json", "--fail-on", "never"], { cwd: project });
  const { diagnostics } = JSON.parse(stdout) as { diagnostics: Diagnostic[] };
  return diagnostics.map(({ file, rule, severity, message, range }) => {
    const start = [range.start.line, range.start.column].join(":");
    const end = [range.end.line, range.end.column].join(":");
    return [severity, rule, `${path.basename(file)}:${start}`, message, `From ${start} to ${end}`].join(" | ");
  });
}

async function fromPage(): Promise<string[]> {
  return playground.page.evaluate(() =>
    Array.from(document.querySelectorAll(".finding"), (finding) => {
      const parts = Array.from(finding.querySelectorAll(".head > *, .message"), (part) => part.textContent);
      return [...parts, finding.querySelector<HTMLElement>(".place")?.title].join(" | ");
    }),
  );
}

/** Returns the number of findings. `entering` ends when the page has the texts. */
async function compare(title: string, texts: Texts, entering: Promise<void>): Promise<number> {
  const [shown, reported] = await Promise.all([entering.then(fromPage), fromCommand(texts)]);
  assert.deepEqual({ title, findings: shown }, { title, findings: reported });
  return shown.length;
}

test("the marked cases get the command's findings", async (t) => {
  const listing = execFileSync("go", ["run", "test/cases.go"], { encoding: "utf8", maxBuffer: Infinity });
  const cases = JSON.parse(listing) as { Title: string; Text: string; Marks: unknown[] | null }[];
  assert.ok(cases.length > 300);
  const blank = { action: "", script: "", config: "include: [actions]\n" };
  await playground.follow(fragmentOf(blank));
  let findings = 0;
  for (const { Title, Text, Marks } of cases) {
    // An editor does not show a BOM, so it is not among what one copies from it.
    const pasting = playground.paste("action", Text.replace(/^\uFEFF/, ""));
    const count = await compare(Title, { ...blank, action: Text }, pasting);
    assert.equal(count, Marks?.length ?? 0, Title);
    findings += count;
  }
  t.diagnostic(`${String(cases.length)} cases, ${String(findings)} findings`);
  playground.assertNoFaults();
});

test("the examples get the command's findings", async () => {
  for (const { title, texts } of examples) {
    const count = await compare(title, texts, playground.choose(title));
    assert.ok(count > 0, `${title} shows nothing`);
  }
  playground.assertNoFaults();
});

test("nesting that would overflow the browser's stack gets the command's findings", async () => {
  for (const action of ["- ".repeat(5000), `a: ${"[".repeat(5000)}${"]".repeat(5000)}`]) {
    const texts = { action, script: "", config: "include: [actions]\n" };
    assert.equal(await compare(action.slice(0, 9), texts, playground.follow(fragmentOf(texts))), 1);
  }
  playground.assertNoFaults();
});
