// Starts the playground, and connects its controls.

import "../ui/theme.css";
import "./styles/layout.css";
import "./styles/toolbar.css";
import "./styles/panels.css";
import "./styles/inspector.css";
import "./styles/debug.css";
import "./styles/card-machine.css";
import "./styles/game.css";
import "./styles/dialogs.css";
import "./styles/models.css";
import "./styles/tests.css";
import "./styles/phone.css";
import texts from "asmlab:examples";
import workerSource from "asmlab:worker";
import { Runtime } from "../runtime/client.ts";
import { restoreTheme, switchThemeWith } from "../ui/theme.ts";
import type { Project } from "../runtime/protocol.ts";
import { chooseEarlier, chooseExample } from "./choosers.ts";
import type { Controls } from "./controls.ts";
import { Execution } from "./execution.ts";
import { acceptDrops, type Chosen, chooseFiles } from "./files/choosing.ts";
import { askForNewFile, listFiles, showFileOptions } from "./files/dialogs.ts";
import { Disk } from "./files/disk.ts";
import { projectFrom, readFiles } from "./files/opening.ts";
import { save } from "./files/saving.ts";
import { GameControls } from "./game/controls.ts";
import { GAME, usualGame } from "./game/parts.ts";
import { WorkStore } from "./work-store.ts";
import { decodeLink, isLink } from "./link.ts";
import { showFailure } from "./notices.ts";
import { onClick, part } from "./page.ts";
import { chooseSettings } from "./settings.ts";
import { share } from "./share.ts";
import { bindShortcuts } from "./shortcuts.ts";
import { showStatus } from "./status.ts";
import { Tests } from "./tests.ts";
import { Workspace } from "./workspace.ts";

const FIRST_EXAMPLE = "snake";

async function openLink(workspace: Workspace): Promise<void> {
  if (!isLink(location.hash)) return;
  workspace.replace(await decodeLink(location.hash));
  // Or a reload would open the link again, in place of the edits made since.
  history.replaceState(null, "", location.pathname + location.search);
}

async function start(): Promise<void> {
  const runtime = new Runtime(workerSource);
  const [machines, programs, contest] = await Promise.all([
    runtime.call("machines", {}),
    runtime.call("examples", { texts }),
    runtime.call("contest", { texts }),
  ]);
  const usual = usualGame(contest);
  const examples = [usual, ...programs];
  const store = new WorkStore(examples, examples.find(({ name }) => name === FIRST_EXAMPLE) ?? usual);
  const workspace = new Workspace(runtime, machines, store, () => controls.runFromStart());
  const execution = new Execution(runtime, workspace);
  const game = new GameControls(runtime, workspace, contest);
  const tests = new Tests(workspace, (test) => execution.debugCase(test));
  const disk = new Disk(runtime, workspace);
  const noteChange = () => (tests.outdate(), disk.markUnsaved());
  let controls: Controls = execution;
  workspace.onLoad = () => {
    const wanted = workspace.project.machine === GAME ? game : execution;
    if (wanted !== controls) controls.leave();
    controls = wanted;
    controls.load();
    noteChange();
  };
  workspace.onEdit = () => (controls.edited(), noteChange());
  workspace.onReplace = () => (execution.forget(), tests.clear(), disk.leave());

  const replace = (project: Project) => workspace.replace(project);
  const openFiles = (chosen: Chosen[] | Promise<Chosen[]>) =>
    Promise.resolve(chosen)
      .then((all) => readFiles(runtime, all, true))
      .then((files) => projectFrom(runtime, files, workspace.project.machine))
      .then(replace, showFailure);
  const open = () => chooseFiles(openFiles);
  const saveShowing = () => (disk.isOpen ? disk.save() : save(workspace.showing));

  onClick("examples", () =>
    chooseExample(examples, workspace.machine, replace, () => workspace.tabs.focus()),
  );
  onClick("settings", () => chooseSettings(runtime, workspace).catch(showFailure));
  onClick("file-list", () => listFiles(workspace, openFiles));
  onClick("earlier", () => chooseEarlier(store.earlier, replace, (work) => workspace.discardEarlier(work)));
  onClick("run", () => controls.run());
  onClick("stop", () => controls.stop());
  onClick("step", () => controls.step());
  onClick("reset", () => controls.reset());
  onClick("clear", () => execution.clear());
  onClick("open", open);
  onClick("save", saveShowing);
  onClick("share", () => share(workspace.project).catch(showFailure));
  onClick("add-file", () => askForNewFile(runtime, workspace));
  onClick("file-options", () => showFileOptions(workspace));
  acceptDrops(openFiles);
  const stepping = {
    F10: () => controls.step(),
    ...execution.debugging.shortcuts,
    ...execution.watching.shortcuts,
  };
  const shortcuts = {
    ...stepping,
    "Mod-Enter": () => controls.runFromStart(),
    F8: () => (controls.active ? controls.stop() : controls.run()),
    "Mod-o": open,
    "Mod-s": saveShowing,
    "Mod-Shift-s": () => execution.type("\x13"),
  };
  bindShortcuts(shortcuts, [...Object.keys(stepping), "Mod-o"], () => controls.active);

  // A book's Debug button asks for this.
  if (new URLSearchParams(location.search).has("debug")) execution.debugging.switchOn();
  workspace.start();
  addEventListener("hashchange", () => openLink(workspace).catch(showFailure));
  await (Disk.key ? disk.open() : openLink(workspace)).catch(showFailure);
}

restoreTheme();
switchThemeWith(part("theme"));
start().catch((error: unknown) => {
  showStatus("bad", "The playground did not start");
  showFailure(error);
});
