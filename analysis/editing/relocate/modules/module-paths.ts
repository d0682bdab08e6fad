// `path.module` and a relative `source` mean another folder in another module.
import {
  ancestry,
  asReference,
  isLocalSource,
  joinPath,
  relativePath,
  spanOf,
  stepKey,
  textOf,
  within,
  type Attribute,
  type Declaration,
  type NameReference,
} from '../../../../parser/index.js';
import { quote } from '../../source-text.js';
import { referencesIn } from '../../syntax.js';
import { ownAttributes, readsPath } from '../paths.js';
import { refuse } from '../relocation.js';
import { nameOfHome } from './homes.js';
import { carry } from './ports.js';
import { rewrite, type Moved, type Rewiring } from './rewiring.js';

export function sourceBetween(from: string, to: string): string {
  const path = relativePath(from, to);
  if (path === '.' || path === '..') return `${path}/`;
  return path.startsWith('../') ? path : `./${path}`;
}

/** Whether it starts the path of a file that a function reads, so that its spelling ends up nowhere. */
function onlyFindsFile({ value }: Attribute, reference: NameReference): boolean {
  const [outer, next] = ancestry(value, reference).reverse().slice(1);
  const isStart = outer?.kind === 'template' && outer.parts[0] === reference;
  const [path, call] = isStart ? [outer, next] : [reference, outer];
  const rest = isStart ? outer.parts[1] : undefined;
  const endsFolder = !rest || !!textOf(rest)?.startsWith('/');
  return endsFolder && call?.kind === 'call' && readsPath(call.name) && call.args[0] === path;
}

/** A provisioner that runs on destruction can read no variable, and neither can its connection. */
function runsOnDestroy({ block }: Declaration, attribute: Attribute): boolean {
  const destroying = block.blocks.filter(
    ({ attributes }) => asReference(attributes.get('when')?.value)?.root === 'destroy',
  );
  const shared = block.blocks.filter(({ type }) => destroying.length > 0 && type === 'connection');
  return [...destroying, ...shared].some((inner) => within(attribute, inner));
}

function respellSource(rewiring: Rewiring, { declaration, from }: Moved): void {
  for (const name of ['source', 'version']) {
    const attribute = declaration.block.attributes.get(name);
    const text = textOf(attribute?.value);
    if (attribute && text === undefined)
      refuse(`the \`${name}\` of \`${declaration.address}\` is computed from values of its own module`, attribute);
    if (!attribute || !text || !isLocalSource(text)) continue;
    const source = sourceBetween(rewiring.destination.module.realFolder, joinPath(from.module.realFolder, text));
    rewrite(rewiring, declaration, spanOf(attribute.file, attribute.value), quote(source));
  }
}

/** A path that may be stored keeps its very spelling, by coming from the old module as a value. */
export function respellPaths(rewiring: Rewiring, moved: Moved): void {
  const { declaration, from } = moved;
  const { destination } = rewiring;
  if (declaration.kind === 'module') respellSource(rewiring, moved);
  const back = relativePath(destination.module.realFolder, from.module.realFolder);
  const borderValue = {
    home: from,
    code: 'path.module',
    names: [`${from.name || 'root'}_module_path`],
    description: `The folder of ${nameOfHome(from).replaceAll('`', '')}, where the files are.`,
    shape: { kind: 'string', sensitive: 'no' },
    isEphemeral: false,
    isLoose: true,
  } as const;
  for (const attribute of ownAttributes(declaration)) {
    for (const reference of referencesIn(attribute.value)) {
      if (reference.root !== 'path' || stepKey(reference.steps[0]) !== 'module') continue;
      const isFree = onlyFindsFile(attribute, reference) || runsOnDestroy(declaration, attribute);
      const code = isFree ? `"\${path.module}/${back}"` : carry(rewiring, borderValue, destination);
      rewrite(rewiring, declaration, spanOf(attribute.file, reference), code);
    }
  }
}
