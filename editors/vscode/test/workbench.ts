// Uses VS Code's window as a person does: by keyboard and mouse.
import assert from "node:assert/strict";
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import { installed } from "./code-server";
import { eventually, timeoutMs } from "./eventually";

/** The limit for one try at something that is tried again. */
export const briefly = { timeout: 5000 };

type Severity = "error" | "warning" | "info";

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: installed("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

export class Workbench {
  private hasJustFixed = false;

  private constructor(readonly page: Page) {}

  static async visit(browser: Browser, address: string, screen?: BrowserContextOptions): Promise<Workbench> {
    const page = await browser.newPage({ viewport: { width: 1360, height: 780 }, ...screen });
    page.setDefaultTimeout(timeoutMs);
    await page.goto(address);
    await page.locator(".explorer-item").first().waitFor();
    return new Workbench(page);
  }

  /** Finds things in the text editor. */
  private editor(selector: string): Locator {
    return this.page.locator(".editor-instance").locator(selector);
  }

  /** Opens a file at the top of the workspace. */
  async open(name: string): Promise<void> {
    await this.page.keyboard.press("Escape");
    await this.page.locator(".explorer-folders-view").getByText(name, { exact: true }).dblclick();
    // A mouse that rests on the name brings up a tooltip, which covers the next one.
    await this.page.mouse.move(0, 0);
    await this.expectActive(name);
    await this.awaitLateBulb();
  }

  /**
   * After a quick fix, VS Code updates the light bulb 500 ms late, even if another file is open by then.
   * That would put out a bulb that was lit meanwhile. A page's timers run in order, so this holds on a busy machine.
   */
  private async awaitLateBulb(): Promise<void> {
    if (this.hasJustFixed) {
      await this.page.evaluate("new Promise((resolve) => setTimeout(resolve, 500))");
    }
    this.hasJustFixed = false;
  }

  async command(title: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(`>${title}`, briefly);
      await this.page.locator(".quick-input-list").getByText(title, { exact: true }).first().click(briefly);
    });
  }

  async trust(): Promise<void> {
    await this.command("Workspaces: Manage Workspace Trust");
    await this.page.getByRole("button", { name: /^Trust\b/ }).first().click();
    await this.page.getByRole("button", { name: "Close Modal Editor" }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Puts the cursor at the start of a line, counted from 1. */
  async goToLine(line: number): Promise<void> {
    await this.press("Control+Home", ...Array<string>(line - 1).fill("ArrowDown"));
  }

  /** Puts the cursor in the middle of the one place where the file has this text. */
  async goTo(text: string): Promise<void> {
    await this.press("Control+Home", "Control+f");
    await this.page.locator(".find-widget.visible textarea:focus").fill(text);
    await this.press("Enter");
    await this.page.locator(".find-widget.visible .matchesCount", { hasText: /^1 of 1$/ }).waitFor();
    await this.press("Escape", "ArrowLeft", ...Array<string>(text.length >> 1).fill("ArrowRight"));
  }

  async expectLine(want: string): Promise<void> {
    await eventually(async () => {
      const shown = await this.editor(".view-line").allTextContents();
      const lines = shown.map((line) => line.replaceAll("\u00a0", " "));
      assert.ok(lines.includes(want), `no line is ${JSON.stringify(want)} in:\n${lines.join("\n")}`);
    });
  }

  squiggles(severity: Severity): Locator {
    return this.editor(`.squiggly-${severity}`);
  }

  async expectSquiggles(severity: Severity, count: number): Promise<void> {
    await eventually(async () => {
      assert.equal(await this.squiggles(severity).count(), count, `${severity} squiggles`);
    });
  }

  /** Opens the quick fixes at the cursor, and takes the one with this title. */
  async chooseFix(title: RegExp): Promise<void> {
    // VS Code asks for the fixes by itself too, to light the bulb. If that comes just after the key, it
    // cancels the key's request and says that there are none. A menu that opens must have the fix.
    const rows = this.page.locator(".action-widget .monaco-list-row:visible");
    await this.editor('.lightBulbWidget:visible, [class*="codicon-gutter-lightbulb"]').first().waitFor();
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      await rows.first().waitFor(briefly);
    });
    const row = rows.filter({ hasText: title });
    await row.waitFor();
    while (!(await row.getAttribute("class"))?.includes("focused")) {
      await this.press("ArrowDown");
    }
    await this.press("Enter");
    this.hasJustFixed = true;
  }

  /** Types text, which must by itself bring up the suggestions, with this one selected. */
  async typeForSuggestion(text: string, label: string): Promise<void> {
    await this.page.keyboard.type(text);
    await this.expectSuggestion(label);
  }

  async expectSuggestion(label: string): Promise<void> {
    await this.page.locator(".suggest-widget.visible .monaco-list-row.focused .label-name", { hasText: label }).waitFor();
  }

  /** Returns the colour in which the editor draws a piece of text. */
  async colourOf(text: string): Promise<string> {
    const piece = this.editor(".view-line > span > span").filter({ hasText: text }).first();
    const classes = await piece.getAttribute("class");
    return /mtk\d+/.exec(classes ?? "")?.[0] ?? "";
  }

  async rename(to: string): Promise<void> {
    await this.press("F2");
    await this.page.locator(".rename-box input:focus").fill(to);
    await this.press("Enter");
  }

  async expectActive(name: string): Promise<void> {
    await this.editor(`.monaco-editor.focused[data-uri$="/${encodeURIComponent(name)}"]`).waitFor();
  }

  /** Shows the hover at the cursor, and returns its text once that matches. */
  async hover(want: RegExp): Promise<string> {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: want });
    return eventually(async () => {
      await this.press("Escape", "Control+k", "Control+i");
      return hover.innerText(briefly);
    });
  }

  /** Finds the extension's item in the status bar, while it has this text. */
  status(text: string): Locator {
    return this.page.locator('.statusbar-item[id$="actionlint.status"]', { hasText: new RegExp(`^\\s*${text}$`) });
  }

  /** Finds text in the Markdown preview, which is a frame within a frame. */
  rendered(text: string | RegExp): Locator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame").getByText(text).first();
  }

  notification(text: RegExp): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }
}
