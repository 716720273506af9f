// Downloads the server, and runs it in a worker.
import type { Transport } from "@codemirror/lsp-client";

/** Reports its progress as a number from 0 to 1. */
export async function download(onProgress: (fraction: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(SERVER_FILE);
  if (!response.ok || response.body === null) {
    throw new Error(`HTTP status ${String(response.status)}`);
  }
  let received = 0;
  const counter = new TransformStream<BufferSource, BufferSource>({
    transform(chunk, controller) {
      received += chunk.byteLength;
      onProgress(received / SERVER_BYTES);
      controller.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(program, { headers: { "Content-Type": "application/wasm" } }));
}

// A worker from a blob is bound by the page's Content-Security-Policy. One from a file would not be.
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** One run of the server. */
export class Server implements Transport {
  private readonly worker = new Worker(workerAddress);

  constructor(program: WebAssembly.Module, onCrash: (cause: string) => void) {
    this.worker.onerror = (event) => {
      onCrash(event.message);
    };
    this.worker.postMessage(program);
  }

  send(message: string): void {
    this.worker.postMessage(message);
  }

  subscribe(handler: (message: string) => void): void {
    this.worker.onmessage = ({ data }: MessageEvent<string>) => {
      handler(data);
    };
  }

  unsubscribe(): void {
    this.worker.onmessage = null;
  }

  stop(): void {
    this.worker.onerror = null;
    this.worker.terminate();
  }
}
