// Uses the built playground in Chromium, as a person does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { chromium, type BrowserContext, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import { serve } from "../scripts/site.mjs";
import type { FileName, Texts } from "../src/files";

/** Starts a server and a browser that can reach no other. */
export async function launch() {
  const { address, stop } = await serve(0);
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  return {
    address,
    /** Returns a profile with nothing stored. */
    async newProfile(options: BrowserContextOptions = {}): Promise<BrowserContext> {
      const profile = await browser.newContext({ baseURL: address, viewport: { width: 1360, height: 800 }, ...options });
      profile.setDefaultTimeout(30_000);
      return profile;
    },
    async close(): Promise<void> {
      await browser.close();
      await stop();
    },
  };
}

/** Makes a link's fragment without the page's code, which also pins the format of links that are already shared. */
export function fragmentOf(content: Texts | string): string {
  const json = typeof content === "string" ? content : JSON.stringify(content);
  return `#v1=${deflateSync(json).toString("base64url")}`;
}

/** Runs in the page, and waits for the report. */
async function pasteOver({ name, text }: { name: FileName; text: string }): Promise<void> {
  const editor = document.querySelector(`#${name} .cm-content`) as Element;
  const problems = document.querySelector("#problems") as Element;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true }));
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  while (problems.ariaBusy !== "false") {
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}

export class Playground {
  /** The page's uncaught errors, and what its Content-Security-Policy has blocked. */
  readonly faults: string[] = [];

  constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") {
        this.faults.push(message.text());
      }
    });
  }

  static async visit(profile: BrowserContext, fragment = ""): Promise<Playground> {
    const playground = new Playground(await profile.newPage());
    await playground.page.goto(`/${fragment}`);
    await playground.settle();
    return playground;
  }

  /** Waits until the page shows the server's report on the latest text. */
  async settle(): Promise<void> {
    await this.page.waitForFunction(() => document.querySelector("#problems")?.ariaBusy === "false", null, { polling: 10 });
  }

  /** Follows a link in this tab. The page gives the new history entry a state once it has read the link. */
  async follow(fragment: string): Promise<void> {
    await this.page.evaluate((hash) => (location.hash = hash), fragment);
    await this.page.waitForFunction(() => history.state !== null, null, { polling: 5 });
    await this.settle();
  }

  /** Pastes over the whole of a file. It takes one call to the browser, which counts when there are hundreds. */
  async paste(name: FileName, text: string): Promise<void> {
    await this.page.evaluate(pasteOver, { name, text });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settle();
  }

  async choose(label: string): Promise<void> {
    await this.page.getByLabel("Example or draft").selectOption({ label });
    await this.settle();
  }

  editor(name: FileName): Locator {
    return this.page.locator(`#${name} .cm-content`);
  }

  async text(name: FileName): Promise<string> {
    return (await this.editor(name).locator(".cm-line").allTextContents()).join("\n");
  }

  /** Presses keys, and lets the server answer each. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Types at the end of a file. */
  async append(name: FileName, text: string): Promise<void> {
    await this.editor(name).press("Control+End");
    await this.page.keyboard.insertText(text);
    await this.settle();
  }

  /** Accepts a completion with the mouse. */
  async complete(label: string): Promise<void> {
    await this.page.locator(".cm-completionLabel").getByText(label, { exact: true }).click();
    await this.settle();
  }

  async rules(): Promise<string[]> {
    await this.settle();
    return this.page.locator(".finding .rule").allTextContents();
  }

  async notice(words: RegExp): Promise<void> {
    await this.page.locator("#notice").getByText(words).waitFor();
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: path.join("out", "screenshots", `${name}.png`) });
  }

  assertNoFaults(): void {
    assert.deepEqual(this.faults, []);
  }
}
