import { mentions, modulesOf, type Configuration, type Files, type Module } from '../../parser/index.js';
import { loadFunctions } from '../evaluate/index.js';
import { loadSchemas } from '../knowledge/index.js';

/** Those whose functions are loaded. */
const scanned = new WeakSet<Module | Files>();

const rendersTemplates = mentions(/template(file|string)/);

/** Loads what evaluating this configuration needs. What is not loaded is "undecided", and never wrong. */
export async function prepare(configuration: Configuration): Promise<void> {
  const { files, scopes } = configuration;
  const modules = modulesOf(scopes);
  const fresh = modules.filter((module) => !scanned.has(module));
  // Any file may be a template, and it may change while the module that renders it does not.
  const hasFreshTemplates = !scanned.has(files) && modules.some(rendersTemplates);
  const texts = hasFreshTemplates
    ? [...files.values()]
    : fresh.flatMap((module) => module.files.map(({ text }) => text));
  await Promise.all([loadSchemas(configuration), loadFunctions(texts)]);
  for (const module of fresh) scanned.add(module);
  if (hasFreshTemplates) scanned.add(files);
}
