// A session's registers and memory, with what changed since the stop before.

import type { Runtime } from "../runtime/client.ts";
import type { Snapshot } from "../runtime/protocol.ts";
import { Changes } from "./changes.ts";
import { showMemory, showNoMemory, showPanes, showRows } from "./memory.ts";
import { onClick, part } from "./page.ts";
import { showRegisters } from "./registers.ts";

const PAGE_BYTES = 128;

export class Inspector {
  readonly #runtime: Runtime;
  readonly #field = part<HTMLInputElement>("memory-at");
  readonly #format = part<HTMLSelectElement>("memory-format");
  #session: number | null = null;
  #memoryChanges = new Changes<number, number | null>();
  #stopped = true;
  #at = "";
  /** Where the pages before and after this one start. */
  #neighbours = [0, 0];
  #radix = 16;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    part("memory-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#goTo(this.#field.value.trim());
    });
    for (const menu of [this.#format, part("register-format")])
      menu.addEventListener("change", () => void this.refresh(this.#stopped));
    onClick("memory-lower", () => this.#turnPage(0));
    onClick("memory-higher", () => this.#turnPage(1));
  }

  watch(session: number | null): void {
    this.#session = session;
    this.#memoryChanges = new Changes();
    if (session !== null) return;
    showRegisters({ registers: [], radix: 16 }, false);
    showNoMemory("No program is loaded.");
  }

  /** Another project has other labels. */
  forgetPlace(): void {
    this.#field.value = this.#at = "";
  }

  /** Marks changes only if the guest is `stopped`. Null if the session has gone. */
  async refresh(stopped: boolean): Promise<Snapshot | null> {
    const session = this.#session;
    if (session === null) return null;
    this.#stopped = stopped;
    const [at, format] = [this.#at, this.#format.value];
    const answers = await Promise.all([
      this.#runtime.call("inspect", { session }),
      this.#runtime.call("memory", { session, at, length: PAGE_BYTES }),
      format === "" ? null : this.#runtime.call("rows", { session, at, format }).catch(() => null),
    ]).catch(() => null);
    if (!answers || session !== this.#session) return null;

    const [snapshot, view, page] = answers;
    const { steps, hasMemory, panes } = snapshot;
    const bytes = view?.bytes.map((byte, offset) => [view.address + offset, byte] as const);
    if (stopped) this.#memoryChanges.record(steps, bytes ?? []);
    showRegisters(snapshot, stopped);
    part("memory-form").classList.toggle("addressless", !hasMemory);
    const changed = (address: number) => stopped && this.#memoryChanges.has(address);
    if (!hasMemory) showPanes(panes);
    else if (page) showRows(page.rows, snapshot, changed);
    else if (view) showMemory(view, snapshot, changed);
    else showNoMemory(`“${at}” is not a label, a register or an address.`);
    this.#field.ariaInvalid = String(hasMemory && !view);
    if (view)
      this.#neighbours = page?.neighbours ?? [
        Math.max(0, view.address - PAGE_BYTES),
        view.address + PAGE_BYTES,
      ];
    this.#radix = snapshot.radix;
    return snapshot;
  }

  #turnPage(side: number): void {
    const digits = (this.#neighbours[side] ?? 0).toString(this.#radix);
    this.#goTo(this.#radix === 16 ? `0x${digits}` : digits);
  }

  #goTo(at: string): void {
    this.#field.value = this.#at = at;
    void this.refresh(this.#stopped);
  }
}
