// What the guest shows: its console, and its screen once it has one.

import type { Control, Slice } from "../runtime/protocol.ts";
import { type Console, createConsole } from "../ui/console.ts";
import { createScreen, type Screen } from "../ui/screen.ts";
import { part } from "./page.ts";

export class Output {
  readonly #console: Console;
  readonly #screen: Screen;
  #drawn = false;

  constructor(onKeys: (keys: string) => void, onControl: (control: Control) => void) {
    this.#console = createConsole({ parent: part("console"), onKeys });
    this.#screen = createScreen({ parent: part("screen"), onKeys, onControl });
  }

  get hasScreen(): boolean {
    return this.#drawn;
  }

  /** For a run that follows at once, the screen's panel stays, so that the layout does not jump. */
  clear(runFollows: boolean): void {
    this.#console.clear();
    this.#drawn = false;
    part("console-hint").hidden = runFollows;
    if (!runFollows) part("screen-panel").hidden = true;
  }

  show({ frame, output, ending, needsInput, readsMouse, isRewound, hasLostScreen }: Slice): Promise<void> {
    if (isRewound) this.#console.clear();
    if (hasLostScreen) this.#drawn = false;
    part("console-hint").hidden = true;
    this.#screen.giveMouse(readsMouse && !ending);
    const opensScreen = frame !== null && !this.#drawn && !ending;
    if (frame) {
      this.#screen.draw(frame);
      this.#drawn = true;
    }
    if (this.#drawn || hasLostScreen || ending || needsInput || output.length > 0)
      part("screen-panel").hidden = !this.#drawn;
    // A game that began with questions needs held keys from now on, which the console cannot report.
    if (opensScreen && part("console").contains(document.activeElement)) this.#screen.focus();
    return this.#console.write(output);
  }

  focusScreen(): void {
    this.#screen.focus();
    this.reveal();
  }

  focusConsole(): void {
    this.#console.focus();
    part("console-panel").scrollIntoView({ block: "nearest" });
  }

  /** On a narrow page it is below the editor. */
  reveal(): void {
    part("output").scrollIntoView({ block: "nearest" });
  }
}
