// Serves the built playground until it is interrupted.
import { serve } from "./site.mjs";

const { address } = await serve();
console.log(`The playground is at ${address} (Ctrl+C stops it)`);
