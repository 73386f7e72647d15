// Editing one `key=value` in the text of a setting.

/** An empty value leaves the key to the preset. */
export function withWord(text: string, key: string, value: string): string {
  const rest = text.replaceAll(new RegExp(`(^|[\\s,]+)${key}\\s*=\\s*[^\\s,]*`, "gi"), "");
  const word = value.replaceAll(/[\s,]/g, "");
  return `${rest.replace(/^\s*(on|true)\b/, "default")}${word === "" ? "" : ` ${key}=${word}`}`.trim();
}
