// Keeps a server running, and a report on the latest text.
import type { Client, Report } from "./client";
import { Server } from "./server";

export interface Listener {
  /** The report is about the text as it is now. */
  onReport(report: Report): void;
  /** If the server is not restarted at once, the next change restarts it. */
  onCrash(cause: string, isRestarted: boolean): void;
}

export class Checker {
  private server: Server | undefined;
  /** The server that is working on a report. Changes wait for it, so that fast typing builds no queue. */
  private busy: Server | undefined;
  private changes = 0;
  private changesAtLastCrash = -1;

  constructor(
    private readonly client: Client,
    private readonly program: WebAssembly.Module,
    private readonly listener: Listener,
  ) {}

  /** Asks for a new report, because the text has changed. */
  check(): void {
    this.changes++;
    this.ask();
  }

  private ask(): void {
    const server = (this.server ??= this.start());
    if (this.busy === server) {
      return;
    }
    this.busy = server;
    const changes = this.changes;
    this.client.report().then(
      (report) => {
        this.answered(server, changes, report);
      },
      (error: unknown) => {
        // The protocol's errors have a message, but are not of the class Error.
        this.crashed(server, (error as Error).message);
      },
    );
  }

  private start(): Server {
    const server = new Server(this.program, (cause) => {
      this.crashed(server, cause);
    });
    this.client.sync(); // or the new server would first get the text that stopped the last one
    this.client.connect(server);
    return server;
  }

  private answered(server: Server, changes: number, report: Report): void {
    if (server !== this.server) {
      return;
    }
    this.busy = undefined;
    if (changes === this.changes) {
      this.listener.onReport(report);
    } else {
      this.ask();
    }
  }

  private crashed(server: Server, cause: string): void {
    if (server !== this.server) {
      return;
    }
    server.stop();
    this.client.disconnect();
    this.server = undefined;
    // A text that has stopped the server twice would go on doing so.
    const isRestarted = this.changesAtLastCrash !== this.changes;
    this.changesAtLastCrash = this.changes;
    this.listener.onCrash(cause, isRestarted);
    if (isRestarted) {
      this.ask();
    }
  }
}
