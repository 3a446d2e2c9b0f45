/** What is wrong with a reader's file, in words for them. */

const LONGEST_QUOTE = 40;

export class Refusal extends Error {}

/** @param {string} text */
export function quoted(text) {
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
}

/** @param {Sheet} sheet @param {number} row @param {number} column @param {string} cause */
export function refusalAt(sheet, row, column, cause) {
  return new Refusal(`${sheet.name}, line ${sheet.lines[row]}, column ${quoted(sheet.headers[column])}: ${cause}`);
}
