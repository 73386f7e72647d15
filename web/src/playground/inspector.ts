// A session's registers and memory, with what changed since the stop before.

import type { Runtime } from "../runtime/client.ts";
import type { Snapshot } from "../runtime/protocol.ts";
import { Changes } from "./changes.ts";
import { showMemory, showNoMemory, showNote } from "./memory.ts";
import { onClick, part } from "./page.ts";
import { showRegisters } from "./registers.ts";

const PAGE_BYTES = 128;

export class Inspector {
  readonly #runtime: Runtime;
  readonly #field = part<HTMLInputElement>("memory-at");
  #session: number | null = null;
  #registerChanges = new Changes<string, string>();
  #memoryChanges = new Changes<number, number | null>();
  #stopped = true;
  #at = "";
  #address = 0;
  #radix = 16;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    part("memory-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#goTo(this.#field.value.trim());
    });
    onClick("memory-lower", () => this.#turnPage(-PAGE_BYTES));
    onClick("memory-higher", () => this.#turnPage(PAGE_BYTES));
  }

  watch(session: number | null): void {
    this.#session = session;
    this.#registerChanges = new Changes();
    this.#memoryChanges = new Changes();
    if (session !== null) return;
    showRegisters({ registers: [], radix: 16 }, () => false);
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
    const at = this.#at;
    const answers = await Promise.all([
      this.#runtime.call("inspect", { session }),
      this.#runtime.call("memory", { session, at, length: PAGE_BYTES }),
    ]).catch(() => null);
    if (!answers || session !== this.#session) return null;

    const [snapshot, view] = answers;
    const { steps, registers, note } = snapshot;
    if (stopped) {
      this.#registerChanges.record(
        steps,
        registers.map(({ name, value }) => [name, value]),
      );
      this.#memoryChanges.record(
        steps,
        view?.bytes.map((byte, offset) => [view.address + offset, byte]) ?? [],
      );
    }
    showRegisters(snapshot, (name) => stopped && this.#registerChanges.has(name));
    part("memory-form").classList.toggle("addressless", note !== null);
    if (note !== null) showNote(note);
    else if (view) showMemory(view, snapshot, (address) => stopped && this.#memoryChanges.has(address));
    else showNoMemory(`“${at}” is not a label, a register or an address.`);
    this.#field.ariaInvalid = String(!view);
    this.#address = view?.address ?? this.#address;
    this.#radix = snapshot.radix;
    return snapshot;
  }

  #turnPage(distance: number): void {
    const digits = Math.max(0, this.#address + distance).toString(this.#radix);
    this.#goTo(this.#radix === 16 ? `0x${digits}` : digits);
  }

  #goTo(at: string): void {
    this.#field.value = this.#at = at;
    void this.refresh(this.#stopped);
  }
}
