// The CARDIAC's cells, as books and the playground both show them.

/** Whether some text fits a cell. */
export const isWord = (text: string): boolean => /^-?\d{1,3}$/.test(text);

export const cellName = (address: number): string => String(address).padStart(2, "0");
