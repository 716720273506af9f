import { setTimeout } from "node:timers/promises";

/** How long any one thing may take. Only a failure waits that long. */
export const timeoutMs = Number(process.env.ACTIONLINT_TIMEOUT_MS ?? 90_000);

/** Runs attempt until it no longer throws, and returns its result. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
    }
    await setTimeout(100);
  }
}
