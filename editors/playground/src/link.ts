// A link holds the texts in its fragment, which a browser sends to no server: JSON, deflated, in base64url.
import { textsIn, type Texts } from "./files";

const prefix = "#v1=";
const maxFragmentLength = 64_000;
const maxTextBytes = 256_000;

class TooLarge extends Error {}

/** Stops as soon as the text is too large, because a short link can inflate to a huge one. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  // A browser inflates a whole chunk at once, so it is given small ones.
  const chunkSize = 256;
  let read = 0;
  const chunks = new ReadableStream<BufferSource>({
    pull(controller) {
      controller.enqueue(bytes.subarray(read, read + chunkSize));
      read += chunkSize;
      if (read >= bytes.length) {
        controller.close();
      }
    },
  });
  const reader = chunks.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > maxTextBytes) {
      await reader.cancel();
      throw new TooLarge();
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** Returns the texts in a fragment, or a sentence that says why it has none. */
export async function decode(fragment: string): Promise<Texts | string> {
  try {
    if (fragment.length > maxFragmentLength) {
      throw new TooLarge();
    }
    if (!fragment.startsWith(prefix)) {
      return "This link is not one that the playground made.";
    }
    const binary = atob(fragment.slice(prefix.length).replaceAll("-", "+").replaceAll("_", "/"));
    const json = await inflate(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
    return textsIn(JSON.parse(json));
  } catch (error) {
    if (error instanceof TooLarge) {
      return "This link holds too much text to open.";
    }
    return "This link is broken. It may have been cut short when it was copied.";
  }
}

/** Returns undefined if the texts are too large for a link. */
export async function encode(texts: Texts): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(texts)]);
  if (json.size > maxTextBytes) {
    return undefined;
  }
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join("");
  const fragment = prefix + btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return fragment.length > maxFragmentLength ? undefined : fragment;
}
