// Shows a report's findings, in the list and in the editors, and applies their fixes.
import type { Diagnostic } from "@codemirror/lint";
import type * as lsp from "vscode-languageserver-protocol";
import type { Finding, Report } from "./client";
import { button, byId, element } from "./dom";
import type { Editor } from "./editor";
import { fileNames, paths, uriOf, type FileName } from "./files";

const severities = { 1: "error", 2: "warning", 3: "info", 4: "hint" } as const;

/** Drawing a longer list would slow typing down. The editors mark every finding. */
const maxListed = 200;

const whyUnchecked: Partial<Record<FileName, string>> = {
  action: "it does not look like an action, or the config excludes it",
  script: "the config does not name it under “callers”, or excludes it",
};

const pane = byId("problems", HTMLElement);
const list = byId("findings", HTMLElement);
const summary = byId("summary", HTMLElement);
const fixAll = byId("fix-all", HTMLButtonElement);

function severityOf({ diagnostic }: Finding): Diagnostic["severity"] {
  return severities[diagnostic.severity ?? 1];
}

function messageOf({ diagnostic: { message } }: Finding): string {
  return typeof message === "string" ? message : message.value;
}

function summaryOf(findings: Finding[]): string {
  const counts = Object.values(severities).flatMap((severity) => {
    const count = findings.filter((finding) => severityOf(finding) === severity).length;
    const ending = count > 1 && severity !== "info" ? "s" : "";
    return count === 0 ? [] : `${String(count)} ${severity}${ending}`;
  });
  return counts.join(", ");
}

export class Problems {
  /** Undefined from an edit until the next report, since the positions in the last one are then wrong. */
  private report: Report | undefined;
  /** The file whose fixes were asked for while there was no report. */
  private awaitsFixes: FileName | undefined;

  constructor(
    private readonly editors: Record<FileName, Editor>,
    private readonly execute: (command: lsp.Command) => void,
  ) {
    fixAll.addEventListener("click", () => {
      for (const fix of this.report?.safeFixes ?? []) {
        this.apply(fix);
      }
    });
  }

  outdate(): void {
    this.report = undefined;
    this.awaitsFixes = undefined;
    pane.ariaBusy = "true";
  }

  showProgress(fraction: number): void {
    this.outdate();
    list.replaceChildren(element("li", "absence", `Loading the linter… ${(100 * fraction).toFixed(0)}%`));
  }

  /** Shows why there is no report. */
  showAbsence(text: string): void {
    this.show({ findings: [], safeFixes: [], unchecked: [], notes: [], preview: "", tokens: [] });
    list.replaceChildren(element("li", "absence", text));
  }

  show(report: Report): void {
    this.report = report;
    for (const name of fileNames) {
      const own = report.findings.filter((finding) => finding.file === name);
      this.editors[name].mark(own.map((finding) => this.markOf(finding)), name === "action" ? report.tokens : []);
    }
    list.replaceChildren(...report.findings.slice(0, maxListed).map((finding) => this.itemOf(finding)));
    if (report.findings.length > maxListed) {
      list.append(element("li", "absence", `Only the first ${String(maxListed)} are listed.`));
    }
    const skipped = report.unchecked
      .filter((name) => name === "action" || this.editors[name].text.trim() !== "")
      .map((name) => `${paths[name]} is not checked: ${String(whyUnchecked[name])}.`);
    list.prepend(...[...skipped, ...report.notes].map((note) => element("li", "unchecked", note)));
    if (list.childElementCount === 0) {
      list.append(element("li", "absence clean", "No problems found"));
    }
    summary.textContent = summaryOf(report.findings);
    fixAll.hidden = report.safeFixes.length === 0;
    pane.ariaBusy = "false";
    if (this.awaitsFixes) {
      this.focusFixes(this.awaitsFixes);
    }
  }

  /** Moves the focus to the first fix of the finding that is nearest to a file's cursor. */
  focusFixes(name: FileName): void {
    this.awaitsFixes = this.report ? undefined : name;
    const findings = this.report?.findings ?? [];
    const distanceTo = (finding: Finding) => this.editors[name].distanceTo(finding.diagnostic.range);
    const own = findings.filter((finding) => finding.file === name);
    const [nearest] = own.sort((a, b) => distanceTo(a) - distanceTo(b));
    const item = nearest && list.querySelectorAll(".finding")[findings.indexOf(nearest)];
    const target = item?.querySelector<HTMLElement>(".fix") ?? item?.querySelector("button");
    target?.focus();
  }

  private apply(fix: lsp.CodeAction): void {
    for (const name of fileNames) {
      const edits = fix.edit?.changes?.[uriOf(name)];
      if (edits) {
        const end = this.editors[name].apply(edits);
        this.editors[name].goTo(end);
      }
    }
  }

  /** Makes a button that does nothing once its finding is out of date. */
  private buttonFor(finding: Finding, className: string, label: string, act: () => void): HTMLButtonElement {
    return button(className, label, () => {
      if (this.report?.findings.includes(finding)) {
        act();
      }
    });
  }

  private markOf(finding: Finding): Diagnostic {
    return {
      ...this.editors[finding.file].spanOf(finding.diagnostic.range),
      severity: severityOf(finding),
      message: messageOf(finding),
      renderMessage: () => element("div", "", element("p", "message", messageOf(finding)), this.fixesOf(finding)),
    };
  }

  private fixesOf(finding: Finding): HTMLElement {
    const buttons = finding.fixes.map((fix) =>
      this.buttonFor(finding, fix.isPreferred ? "fix preferred" : "fix", fix.title, () => {
        this.apply(fix);
      }),
    );
    return element("div", "fixes", ...buttons);
  }

  private placeOf(finding: Finding, name: FileName, range: lsp.Range): HTMLElement {
    const editor = this.editors[name];
    const start = editor.describe(range.start);
    const place = this.buttonFor(finding, "link place", `${paths[name].replace(/.*\//, "")}:${start}`, () => {
      editor.select(range);
    });
    place.title = `From ${start} to ${editor.describe(range.end)}`;
    return place;
  }

  private ruleOf({ diagnostic, explanation }: Finding): HTMLElement {
    const id = String(diagnostic.code);
    if (explanation === undefined) {
      return element("span", "rule", id);
    }
    const rule = button("link rule", id, () => {
      this.execute(explanation);
    });
    rule.title = explanation.title;
    return rule;
  }

  private itemOf(finding: Finding): HTMLElement {
    const { file, diagnostic } = finding;
    const severity = severityOf(finding);
    const place = this.placeOf(finding, file, diagnostic.range);
    const related = (diagnostic.relatedInformation ?? []).flatMap(({ location, message }) => {
      const name = fileNames.find((candidate) => uriOf(candidate) === location.uri);
      return name ? element("p", "related", this.placeOf(finding, name, location.range), " ", message) : [];
    });
    const item = element(
      "li",
      `finding ${severity}`,
      element("div", "head", element("span", "severity", severity), this.ruleOf(finding), place),
      element("p", "message", messageOf(finding)),
      ...related,
      this.fixesOf(finding),
    );
    item.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        this.editors[file].focus();
      }
    });
    return item;
  }
}
