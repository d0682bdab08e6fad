// Finds a plan's JSON among what a CI wrapper or Terragrunt prints around it.
import { InputError } from '../source/index.js';

/** A whole document on one line, after any prefix. GitHub's workflow commands repeat it with escapes. */
const ON_ONE_LINE = /^(?!::)[^{"\n]*(\{(?=.*"format_version")".*\})/gm;

export function withoutLog(name: string, text: string): string {
  const documents = new Set(Array.from(text.matchAll(ON_ONE_LINE), ([, document]) => document));
  if (documents.size > 1)
    throw new InputError(`${name} holds the JSON of ${documents.size} plans. Put each in a file of its own.`);
  const [document] = documents;
  return document ?? text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
}
