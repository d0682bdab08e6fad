import { remembered } from '../source/index.js';
import type { Module } from './model.js';

/** A test of whether a module's text has the pattern. It reads each module once, so an edit rereads only its own. */
export function mentions(pattern: RegExp): (module: Module | undefined) => boolean {
  const answers = new WeakMap<Module, boolean>();
  return (module) => !!module && remembered(answers, module, () => module.files.some(({ text }) => pattern.test(text)));
}
