import {
  distinct,
  localCalls,
  referencesOf,
  spanOf,
  textOf,
  within,
  type Declaration,
  type Expression,
  type GraphNode,
  type Module,
  type ObjectItem,
  type Range,
} from '../../../parser/index.js';
import {
  addAttribute,
  blockText,
  createEditBuilder,
  freshName,
  insertAfter,
  removeFromList,
  replace,
  slug,
  sourceText,
  unwrap,
  withCommentsOf,
} from '../../editing/index.js';
import type { Knot, Proposal } from '../proposal.js';
import { editable, referencesTo, scopesOf } from '../editable.js';
import { inapplicable, unfit } from '../unfit.js';
import { splitProposal } from './lift-parts.js';
import { partRead } from './parts.js';

const pairRange = ({ key, value }: ObjectItem): Range => ({ start: key.start, end: value.end });

function pairsOf(expression: Expression | undefined): readonly ObjectItem[] {
  const object = expression && unwrap(expression);
  return object?.kind === 'object' && object.items.every(({ key }) => textOf(key) !== undefined)
    ? object.items
    : unfit('the value is not written out as an object');
}

/** Every call of the module. A call from another root would break unseen, so there must be none. */
function callsOf({ configuration }: Knot, module: Module): Declaration[] {
  const calls = distinct(
    scopesOf(configuration, module).map(
      ({ caller }) => editable(caller && { scope: caller.scope, declaration: caller.call }).declaration,
    ),
  );
  const { loader } = configuration;
  for (const { call, folder } of localCalls(loader, loader.folders))
    if (folder === module.folder && !calls.includes(call)) unfit('another root calls it');
  return calls;
}

/** Moves the members of an object argument that come from the knot into variables of their own. */
export function splitVariable(knot: Knot, node: GraphNode): Proposal {
  const { files, declared } = knot.configuration;
  const { declaration, module, scope } = editable(declared[node.index]);
  const { name, block, address } = declaration;
  const argument = scope.caller?.call.block.attributes.get(name)?.value;
  const late = node.needs
    .filter(({ to, kind }) => kind === 'implicit' && knot.cycle.nodes.has(to))
    .flatMap(referencesOf);
  if (!argument || unwrap(argument).kind !== 'object') return inapplicable();
  const keys = pairsOf(argument)
    .filter(({ value }) => late.some((reference) => within(reference, value)))
    .flatMap(({ key }) => textOf(key) ?? []);
  if (!keys.length || (keys.length === pairsOf(argument).length && keys.length === 1)) return inapplicable();

  const type = block.attributes.get('type')?.value;
  const typePairs = type?.kind === 'call' && type.name === 'object' ? pairsOf(type.args[0]) : undefined;
  const defaults = block.attributes.get('default')?.value;
  const defaultPairs = defaults?.kind === 'object' ? pairsOf(defaults) : [];
  const find = (pairs: readonly ObjectItem[] | undefined, key: string): ObjectItem | undefined =>
    pairs?.find((pair) => textOf(pair.key) === key);
  const code = (file: string, expression: Expression): string => sourceText(files, spanOf(file, expression));
  const commented = (file: string, pair: ObjectItem | undefined, line: string): string =>
    pair ? withCommentsOf(files, { file, ...pairRange(pair) }, line) : line;
  const builder = createEditBuilder(files);
  const removePairs = (file: string, pairs: readonly ObjectItem[]): void =>
    removeFromList(
      builder,
      file,
      pairs.map(pairRange),
      keys.flatMap((key) => find(pairs, key)?.value ?? []),
    );

  const names = new Map(
    keys.map((key) => [key, freshName(builder, module, 'var.', slug(key), slug(`${name}_${key}`))]),
  );
  for (const [key, variable] of names) {
    const written =
      find(typePairs, key)?.value ?? (type?.kind === 'call' && type.name === 'map' ? type.args[0] : undefined);
    const isOptional = written?.kind === 'call' && written.name === 'optional';
    const [fieldType, fallback] = isOptional ? written.args : [written];
    const given = find(defaultPairs, key)?.value ?? fallback;
    const defaultLine = `default = ${given ? code(block.file, given) : 'null'}`;
    const declared = blockText(`variable "${variable}"`, [
      `type = ${fieldType ? code(block.file, fieldType) : 'any'}`,
      ...(given || isOptional || defaults ? [commented(block.file, find(defaultPairs, key), defaultLine)] : []),
      ...(fallback ? ['nullable = false'] : []),
      ...['sensitive', 'ephemeral']
        .flatMap((setting) => block.attributes.get(setting) ?? [])
        .map((setting) => sourceText(files, setting)),
    ]);
    insertAfter(builder, block, commented(block.file, find(typePairs, key), declared));
  }
  removePairs(block.file, typePairs ?? []);
  removePairs(block.file, defaultPairs);

  for (const call of callsOf(knot, module)) {
    const value = call.block.attributes.get(name)?.value;
    const pairs = value ? pairsOf(value) : [];
    removePairs(call.span.file, pairs);
    for (const [key, variable] of names) {
      const pair = find(pairs, key);
      if (pair)
        addAttribute(
          builder,
          call.block,
          commented(call.span.file, pair, `${variable} = ${code(call.span.file, pair.value)}`),
        );
    }
  }
  for (const use of referencesTo(module, address)) {
    const read = partRead(argument, use.reference, 0, 1);
    const step = use.reference.syntax.steps[1];
    if (!read && step?.kind !== 'attribute') unfit('it is also read whole');
    const variable = names.get(read?.keys[0] ?? '');
    if (!read || !variable) continue;
    if (use.reference.role === 'validation') unfit('a rule of the object reads the member');
    editable({ scope, declaration: use.declaration });
    replace(builder, read.span, `var.${variable}`);
  }
  const costs = [
    `The module's inputs change. A test, a variable file, or a call that is not among these files must pass ${keys.map((key) => `\`${names.get(key) ?? ''}\``).join(', ')} by itself too.`,
  ];
  return splitProposal(node.id, keys, { builder, costs });
}
