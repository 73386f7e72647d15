// The page's side of the worker.

import type { Calls } from "./protocol.ts";
import type { Reply } from "./worker.ts";

interface Pending {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

export class Runtime {
  #worker: Worker | null = null;
  readonly #url: string;
  #pending = new Map<number, Pending>();
  #calls = 0;

  /** Takes the worker's source, with the WebAssembly in it. From `file://` a page can fetch neither. */
  constructor(workerSource: string) {
    this.#url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  }

  call<Name extends keyof Calls>(
    name: Name,
    request: Parameters<Calls[Name]>[0],
  ): Promise<ReturnType<Calls[Name]>> {
    const id = this.#calls++;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ id, name, request });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** Ends the worker at once, with its sessions. Calls that await it fail, and the next one starts another. */
  restart(cause = "the runtime was restarted"): void {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#pending.values()) reject(new Error(cause));
    this.#pending.clear();
  }

  #startWorker(): Worker {
    const worker = new Worker(this.#url);
    worker.addEventListener("error", (event) => this.restart(event.message || "the runtime did not start"));
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if ("crash" in data) return this.restart(data.crash);
      const pending = this.#pending.get(data.id);
      this.#pending.delete(data.id);
      if ("error" in data) pending?.reject(new Error(data.error));
      else pending?.resolve(data.value as never);
    });
    return worker;
  }
}
