import { isJsonPath, joinPath, spanOf, textOf, type Block, type Files, type Module } from '../../../parser/index.js';
import { STATE_NAMES } from '../../knowledge/index.js';
import { blockText, quote, rewritten, sourceText, type Replacement } from '../source-text.js';
import { attributesIn } from '../syntax.js';
import { isRelativeText } from './paths.js';
import { topBlocks } from './selection.js';

/** Where a new root keeps its state: beside the first one's, and never in it. */
export interface Backend {
  readonly type: string;
  readonly original: Block;
  readonly code: string;
  /** The setting that tells the two states apart. Undefined where the source does not name the first one's. */
  readonly name: { readonly setting: string; readonly code: string } | undefined;
}

export const settingsBlocks = (module: Module): Block[] => topBlocks(module).filter(({ type }) => type === 'terraform');

/** Workspaces of HCP Terraform are named across all roots, so no two roots have the same one. */
export const isInCloud = (module: Module): boolean =>
  settingsBlocks(module).some(({ blocks }) => blocks.some(({ type }) => type === 'cloud'));

/** `network.tfstate` gives `network-apps.tfstate`. An ending such as a URL's query stays at the end. */
const withSuffix = (name: string, suffix: string): string =>
  name.replace(/(\.tfstate|\.json|[-_/])?(\?.*)?$/, `-${suffix}$&`);

function renamings(files: Files, block: Block, type: string, suffix: string, back: string): Map<string, Replacement> {
  const changes = new Map<string, Replacement>();
  const { settings = [], follow = [], paths = [] } = STATE_NAMES.get(type) ?? {};
  const attributes = attributesIn(block);
  const own = attributes.find(({ name }) => settings.includes(name));
  const ownText = textOf(own?.value)?.replace(/\?.*/, '');
  for (const { name, value, file } of attributes) {
    const text = textOf(value);
    const isPath = paths.includes(name) && isRelativeText(text);
    const change = (code: string): unknown => changes.set(name, { start: value.start, end: value.end, text: code });
    if (name !== own?.name && !follow.includes(name)) {
      if (isPath) change(quote(joinPath(back, text ?? '')));
    } else if (text === undefined) change(`"\${${sourceText(files, spanOf(file, value))}}-${suffix}"`);
    else if (isPath) change(quote(withSuffix(joinPath(back, text), suffix)));
    else if (name !== own?.name && ownText && text.startsWith(`${ownText}/`))
      change(quote(withSuffix(ownText, suffix) + text.slice(ownText.length)));
    else change(quote(withSuffix(text, suffix)));
  }
  return changes;
}

/** `suffix` is the new root's name, and `back` leads from its folder to the first one's. */
export function backendFor(files: Files, module: Module, suffix: string, back: string): Backend | undefined {
  const all = settingsBlocks(module).flatMap(({ blocks }) =>
    blocks.filter(({ type }) => type === 'backend' || type === 'cloud'),
  );
  // An override file replaces the whole block.
  const original = all.findLast(({ file }) => /(^|[/_])override\./.test(file)) ?? all[0];
  if (!original) return undefined;
  const type = original.labels[0] ?? original.type;
  const header = original.type === 'cloud' ? 'cloud' : `backend ${quote(type)}`;
  const naming = STATE_NAMES.get(type);
  if (!naming || isJsonPath(original.file)) return { type, original, code: blockText(header), name: undefined };

  const changes = renamings(files, original, type, suffix, back);
  const setting = naming.settings.find((each) => changes.has(each));
  const code = rewritten(files, original, [...changes.values()]);
  if (setting) return { type, original, code, name: { setting, code: changes.get(setting)?.text ?? '' } };
  if (naming.unset === undefined) {
    // Workspaces that are chosen by their tags would be the first root's.
    const tagged = original.blocks.filter((inner) => inner.type === 'workspaces');
    const named = tagged.map(({ start, end }) => ({
      start,
      end,
      text: blockText('workspaces', [`name = ${quote(suffix)}`]),
    }));
    const name = named.length ? { setting: 'name', code: quote(suffix) } : undefined;
    return { type, original, code: rewritten(files, original, [...changes.values(), ...named]), name };
  }
  const [first = ''] = naming.settings;
  const name = { setting: first, code: quote(naming.unset ? withSuffix(naming.unset, suffix) : suffix) };
  const body = code.slice(code.indexOf('{') + 1, -1).trim();
  return { type, original, name, code: blockText(header, [...(body ? [body] : []), `${first} = ${name.code}`]) };
}
