import { applyEdits, chosenMove } from '../analysis/index.js';
import { analyse, filesOf } from './source.js';

/** `request` is as on the command line: addresses, and then `--into MODULE` or `--to ADDRESS`. */
export async function moving(source, request, options) {
  const words = request.split(' ');
  const [flag, last] = words.splice(-2);
  const analysis = await analyse(filesOf(source), options);
  const result = chosenMove(
    analysis,
    flag === '--to' ? { address: words[0], to: last } : { addresses: words, into: last },
  );
  if ('refusal' in result) return result;
  const files = applyEdits(analysis.files, result.fix.edits);
  /** A file's text, with single spaces for all white space. */
  const code = (path) => files.get(path)?.replace(/\s+/g, ' ');
  return { ...result.fix, files, code };
}

export const block = (header, ...lines) =>
  `${header} {${lines.map((line) => `\n  ${line}`).join('')}${lines.length ? '\n' : ''}}\n\n`;
export const resource = (name, ...lines) => block(`resource "terraform_data" "${name}"`, ...lines);
export const call = (name, ...lines) => block(`module "${name}"`, `source = "./${name}"`, ...lines);
export const variable = (name, ...lines) => block(`variable "${name}"`, ...lines);
export const output = (name, value, ...lines) => block(`output "${name}"`, `value = ${value}`, ...lines);
