// The browser's storage, which may be full or switched off.

type Area = "localStorage" | "sessionStorage";

/** Null if the storage is off. */
export function readItem(area: Area, key: string): string | null {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** Null removes the item. False if the storage is full or off. */
export function writeItem(area: Area, key: string, text: string | null): boolean {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
