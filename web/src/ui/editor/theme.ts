// The editor's look, from the colours of theme.css.

import { EditorView } from "@codemirror/view";

const tint = (colour: string, percent: number) =>
  `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;

const underline = (colour: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(${colour}) 1.5px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

export const editorTheme = EditorView.theme({
  "&": { color: "var(--text)", backgroundColor: "var(--surface)", fontSize: "var(--code-size, 13px)" },
  "&.cm-focused": { outline: "none" },
  // An outline on the editor itself would be hidden by its gutter.
  "&.cm-focused::after": {
    content: '""',
    position: "absolute",
    inset: "0",
    zIndex: "250",
    border: "1px solid var(--accent)",
    borderRadius: "inherit",
    pointerEvents: "none",
  },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text) !important" },
  ".cm-content:focus-visible": { outline: "none" },
  ".cm-line": { padding: "0 12px 0 8px" },
  ".cm-gutters": { border: "none", backgroundColor: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "3.2em", padding: "0 8px" },
  ".cm-next-line": { backgroundColor: tint("--warn", 14), boxShadow: "inset 3px 0 var(--warn)" },
  ".cm-lintRange-error": underline("--bad"),
  ".cm-lintRange-warning": underline("--warn"),
  ".cm-tooltip": {
    maxWidth: "min(40rem, 92vw)",
    overflow: "auto",
    border: "1px solid var(--border)",
    borderRadius: "8px",
    backgroundColor: "var(--surface)",
    boxShadow: "0 6px 24px #0003",
    font: "13px/1.45 var(--sans)",
  },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--border)" },
  ".cm-diagnostic": { padding: "6px 10px" },
  ".cm-diagnostic-error": { borderLeft: "3px solid var(--bad)" },
  ".cm-diagnostic-warning": { borderLeft: "3px solid var(--warn)" },
  ".cm-tooltip code": { fontFamily: "var(--mono)", color: "var(--tok-register)" },
  ".cm-completionDetail": { marginLeft: "1.5em", color: "var(--muted)", font: "12px var(--sans)" },
  ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: tint("--accent", 22), color: "inherit" },
  ".cm-help": {
    display: "grid",
    gridTemplateColumns: "max-content 1fr",
    gap: "3px 16px",
    maxHeight: "18rem",
    overflow: "auto",
    margin: "0",
    padding: "8px 12px",
  },
  ".cm-help dt": { color: "var(--tok-instruction)", fontFamily: "var(--mono)", whiteSpace: "pre" },
  ".cm-help dd": { margin: "0", whiteSpace: "pre-line" },
  ".cm-help .cm-help-wide": { gridColumn: "1 / -1" },
});
