// What scripts/build.mjs supplies.

/** The name of the compressed server, and its size. */
declare const SERVER_FILE: string;
declare const SERVER_BYTES: number;
/** The bundle of worker.ts. */
declare const WORKER_SOURCE: string;

/** Go's wasm_exec.js, which defines the globals below. */
declare module "go-runtime";

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The calls through which a Go program reads and writes its standard streams. */
declare const fs: {
  read(
    descriptor: number,
    buffer: Uint8Array,
    offset: number,
    length: number,
    position: null,
    done: (error: null, count: number) => void,
  ): void;
  writeSync(descriptor: number, data: Uint8Array): number;
};
