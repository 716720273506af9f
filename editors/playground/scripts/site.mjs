import path from "node:path";
import { context } from "esbuild";

/** The built playground. This is right from `scripts` and from `out`, where the tests are bundled. */
export const site = path.join(import.meta.dirname, "..", "out", "site");

/**
 * Serves the built playground to this machine alone.
 * @param {number} [port] The default is the first free one from 8000 on, and 0 is any free one.
 */
export async function serve(port) {
  const server = await context({ logLevel: "silent" });
  const bound = await server.serve({ host: "127.0.0.1", port, servedir: site });
  return { address: `http://127.0.0.1:${String(bound.port)}/`, stop: () => server.dispose() };
}
