// The browser's own tables of encodings, which spare the WebAssembly a copy.

const MULTI_BYTE = new Set(["gbk", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr"]);
/** The characters that Big5 has twice and writes in the later way. */
const LATER_IN_BIG5 = "═╞╡╪十卅";
const spellings = new Map<string, Map<string, number[]>>();

/** The standard's name for an encoding, in lower case. Undefined for UTF-8, and for what is no encoding. */
export function legacyName(label: unknown): string | undefined {
  try {
    const { encoding } = new TextDecoder(typeof label === "string" ? label : "utf-8");
    return encoding === "utf-8" ? undefined : encoding;
  } catch {
    return undefined;
  }
}

/** Unless this is all, the bytes at the end that only begin a character are left out. */
export function decode(encoding: string, bytes: Uint8Array, isAll: boolean): string {
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes, { stream: !isAll });
}

/** Undefined if the encoding lacks one of the characters. */
export function encode(encoding: string, text: string): Uint8Array<ArrayBuffer> | undefined {
  const table = spellings.get(encoding) ?? spellingsOf(encoding);
  spellings.set(encoding, table);
  const characters = Array.from(text, (character) => table.get(character));
  return characters.every((bytes) => bytes !== undefined) ? Uint8Array.from(characters.flat()) : undefined;
}

/** A browser only decodes, so each sequence is tried. Of two for one character, the standard's encoder is followed. */
function spellingsOf(label: string): Map<string, number[]> {
  const [decoder, table] = [new TextDecoder(label), new Map<string, number[]>()];
  const { encoding } = decoder;
  const learn = (...bytes: number[]) => {
    const character = decoder.decode(Uint8Array.from(bytes));
    const isFree = !table.has(character) || (encoding === "big5" && LATER_IN_BIG5.includes(character));
    if (isFree && !character.includes("\ufffd")) table.set(character, bytes);
  };
  for (let byte = 0; byte <= 0xff; byte++) learn(byte);
  for (let lead = 0x81; MULTI_BYTE.has(encoding) && lead <= 0xfe; lead++) {
    const isOnlyRead =
      (encoding === "shift_jis" && lead >= 0xed && lead <= 0xf9) || (encoding === "big5" && lead < 0xa1);
    if (isOnlyRead) continue;
    for (let trail = 0x40; trail <= 0xfe; trail++) learn(lead, trail);
  }
  return table;
}
