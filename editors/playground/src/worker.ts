// Runs the server, and connects its standard streams to the worker's messages.
// The first message is the compiled program. Every other, in either direction, is one of the protocol's.
import "go-runtime";
import { folder, paths } from "./files";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function joined(head: Uint8Array, tail: Uint8Array): Uint8Array {
  const whole = new Uint8Array(head.length + tail.length);
  whole.set(head);
  whole.set(tail, head.length);
  return whole;
}

let input: Uint8Array = new Uint8Array();
/** Ends the read that the server is waiting in, if any. */
let finishRead: (() => void) | undefined;

fs.read = (_descriptor, buffer, offset, length, _position, done) => {
  finishRead = () => {
    const part = input.subarray(0, length);
    buffer.set(part, offset);
    input = input.subarray(part.length);
    finishRead = undefined;
    done(null, part.length);
  };
  if (input.length > 0) {
    finishRead();
  }
};

function send(message: string): void {
  const body = encoder.encode(message);
  const header = encoder.encode(`Content-Length: ${String(body.length)}\r\n\r\n`);
  input = joined(input, joined(header, body));
  finishRead?.();
}

let output: Uint8Array = new Uint8Array();

/** Posts each whole message in the output. */
function postOutput(): void {
  const longestHeader = 40;
  for (;;) {
    const header = /^Content-Length: (\d+)\r\n\r\n/.exec(decoder.decode(output.subarray(0, longestHeader)));
    if (header === null) {
      return;
    }
    const start = header[0].length;
    const end = start + Number(header[1]);
    if (end > output.length) {
      return;
    }
    postMessage(decoder.decode(output.subarray(start, end)));
    output = output.subarray(end);
  }
}

const standardOutput = 1;
const writeToConsole = fs.writeSync.bind(fs);

fs.writeSync = (descriptor, data) => {
  if (descriptor !== standardOutput) {
    return writeToConsole(descriptor, data);
  }
  output = joined(output, data);
  postOutput();
  return data.length;
};

async function run(program: WebAssembly.Module): Promise<never> {
  const go = new Go();
  go.argv = ["server", folder, ...Object.values(paths)];
  await go.run(await WebAssembly.instantiate(program, go.importObject));
  throw new Error("the program exited");
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data === "string") {
    send(data);
  } else {
    run(data).catch(reportError);
  }
});
