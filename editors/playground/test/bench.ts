// Times keystrokes in the built playground: from the key's event to the frame that shows the new diagnostics.
import assert from "node:assert/strict";
import { examples } from "../src/examples";
import type { FileName } from "../src/files";
import { launch, Playground } from "./playground";

const keystrokes = 100;
const pauseMs = 100;

/** Runs in the page, and times the next keystroke. The promise is wrapped so that Playwright does not wait for it. */
function timeKeystroke(): { result: Promise<number> } {
  let start = NaN;
  addEventListener("keydown", (event) => (start = event.timeStamp), { capture: true, once: true });
  const result = new Promise<number>((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => {
        resolve(performance.now() - start);
      });
    });
    observer.observe(document.querySelector("#findings") as Node, { childList: true });
  });
  return { result };
}

/** Types and deletes a letter at the start of a line, which must change the findings each time. */
async function measure(playground: Playground, name: FileName, line: number): Promise<string> {
  const { page } = playground;
  await playground.choose(examples[0].title);
  await playground.editor(name).focus();
  await playground.press(...Array<string>(line - 1).fill("ArrowDown"));
  const times: number[] = [];
  for (let i = 0; i < keystrokes; i++) {
    const before = await playground.rules();
    const timing = await page.evaluateHandle(timeKeystroke);
    await page.keyboard.press(i % 2 === 0 ? "x" : "Backspace");
    times.push(await timing.evaluate(({ result }) => result));
    assert.notDeepEqual(await playground.rules(), before);
    await page.waitForTimeout(pauseMs);
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => `${Number(times[Math.ceil(share * keystrokes) - 1]).toFixed(0)} ms`;
  return `${name}: median ${at(0.5)}, 95th percentile ${at(0.95)}, slowest ${at(1)}`;
}

const browser = await launch();
try {
  const playground = await Playground.visit(await browser.newProfile());
  console.log(await measure(playground, "action", 4));
  console.log(await measure(playground, "script", 2));
  console.log(await measure(playground, "config", 2));
} finally {
  await browser.close();
}
