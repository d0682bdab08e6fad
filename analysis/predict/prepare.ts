import type { Configuration, Module } from '../../parser/index.js';
import { loadFunctions } from '../evaluate/index.js';
import { loadSchemas } from '../knowledge/index.js';

const scanned = new WeakSet<Module>();

/** Loads what evaluating this configuration needs. What is not loaded is "undecided", and never wrong. */
export async function prepare(configuration: Configuration): Promise<void> {
  const texts: string[] = [];
  for (const { module } of configuration.scopes.values()) {
    if (!module || scanned.has(module)) continue;
    scanned.add(module);
    texts.push(...module.files.map(({ text }) => text));
  }
  if (texts.some((text) => text.includes('templatefile'))) texts.push(...configuration.files.values());
  await Promise.all([loadSchemas(configuration), loadFunctions(texts)]);
}
