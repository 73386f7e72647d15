/** Whether some text fits a cell of the CARDIAC. */
export const isWord = (text: string): boolean => /^-?\d{1,3}$/.test(text);
