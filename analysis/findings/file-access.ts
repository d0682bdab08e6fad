import {
  derivedOf,
  joinPath,
  spanOf,
  textOf,
  within,
  type Attribute,
  type Block,
  type Call,
  type Expression,
  type Module,
  type Span,
} from '../../parser/index.js';
import { soleReference, sourceText, unwrap } from '../editing/index.js';
import { isSensitive } from '../evaluate/index.js';
import { ARCHIVE, FILE_FUNCTION, READ_ARGUMENTS, WRITTEN_ARGUMENT } from '../knowledge/index.js';
import { instancesOfNode, valuesOf } from '../predict/index.js';
import { inGraphOrder, ownNodes, ownResources, ownResourcesWithBlocks, type DeclaredNode } from './own-nodes.js';
import type { RuleContext } from './rule.js';

export interface FileReader extends DeclaredNode {
  readonly path: string;
  /** The path is only for comparing then, and not for a message. */
  readonly isSensitive: boolean;
  readonly span: Span;
  /** The `file*()` function, when it is not a data source that reads. */
  readonly call?: string;
  /** What an archive leaves out of its folder. */
  readonly excluded?: readonly string[];
  /** For an archive, the file that it makes. */
  readonly output?: string | undefined;
}

export interface FileWriter extends DeclaredNode {
  readonly paths: readonly string[];
  /** It installs or builds something, and where that lands cannot be told. */
  readonly buildsElsewhere: boolean;
}

interface PartlyKnown {
  readonly text: string;
  readonly isSensitive: boolean;
}

/** A string as far as it is known, for the first instance. The rest stays as `${code}`, so equal code gives equal text. */
function partlyKnown(context: RuleContext, owner: DeclaredNode, written: Expression, depth = 0): PartlyKnown {
  const expression = unwrap(written);
  const [value] = valuesOf(context.firstApply, owner, expression);
  if (value?.kind === 'constant' && typeof value.value === 'string')
    return { text: value.value, isSensitive: isSensitive(value) };
  if (expression.kind === 'template') {
    const parts = expression.parts.map((part) => partlyKnown(context, owner, part, depth));
    return { text: parts.map(({ text }) => text).join(''), isSensitive: parts.some((part) => part.isSensitive) };
  }
  if (expression.kind === 'call' && expression.name === 'abspath' && expression.args[0])
    return partlyKnown(context, owner, expression.args[0], depth);
  const code = sourceText(context.configuration.files, spanOf(owner.declaration.span.file, expression));
  const local = owner.scope.module?.declarations.get(soleReference(owner.declaration, expression)?.target ?? '');
  if (local?.value && local.address === code && depth < 4)
    return partlyKnown(context, { ...owner, declaration: local }, local.value.value, depth + 1);
  const text = code === 'path.cwd' ? '.' : `\${${(owner.scope.prefix + code).replace(/[^\w.]/g, '_')}}`;
  return { text, isSensitive: /\bsensitive\s*\(/.test(code) };
}

const argumentsIn = (block: Block): Attribute[] => [
  ...block.attributes.values(),
  ...block.blocks.filter(({ type }) => type !== 'provisioner' && type !== 'connection').flatMap(argumentsIn),
];

function excludedBy({ attributes }: Block): string[] {
  const list = attributes.get(ARCHIVE.excludes)?.value;
  return list?.kind === 'tuple' ? list.items.flatMap((item) => textOf(item)?.replace(/\/\*\*$/, '') ?? []) : [];
}

const isFileRead = ({ name }: Call): boolean => FILE_FUNCTION.test(name);

const fileCallsIn = ({ files }: Module): Map<string, Call[]> =>
  new Map(
    files
      .filter(({ parsed }) => parsed.calls.some(isFileRead))
      .map(({ path, parsed }) => [path, parsed.calls.filter(isFileRead)]),
  );

function readersAt(
  context: RuleContext,
  owner: DeclaredNode,
  attribute: Attribute,
  calls: readonly Call[],
): FileReader[] {
  const { kind, type, block } = owner.declaration;
  const pathIn = (expression: Expression): Pick<FileReader, 'path' | 'isSensitive'> => {
    const known = partlyKnown(context, owner, expression);
    return { path: joinPath(known.text), isSensitive: known.isSensitive };
  };
  const readers: FileReader[] = [];
  if (kind === 'data' && READ_ARGUMENTS.get(type)?.includes(attribute.name)) {
    const output = block.attributes.get(ARCHIVE.output)?.value;
    const read = pathIn(attribute.value);
    readers.push({
      ...owner,
      ...read,
      span: attribute,
      excluded: excludedBy(block),
      output: output && pathIn(output).path,
    });
  }
  for (const call of calls.filter((each) => within(each, attribute)).sort((a, b) => a.start - b.start)) {
    const [path] = call.args;
    if (path) readers.push({ ...owner, ...pathIn(path), span: spanOf(attribute.file, call), call: call.name });
  }
  return readers;
}

function readersIn(context: RuleContext, owner: DeclaredNode): FileReader[] {
  const { kind, block, value } = owner.declaration;
  const calls = owner.scope.module && derivedOf(owner.scope.module, fileCallsIn);
  if (kind !== 'data' && !calls?.size) return [];
  const readers = (kind === 'local' && value ? [value] : argumentsIn(block)).flatMap((attribute) =>
    readersAt(context, owner, attribute, calls?.get(attribute.file) ?? []),
  );
  return readers.length && instancesOfNode(context.firstApply, owner.node).length ? readers : [];
}

export function fileReaders(context: RuleContext): FileReader[] {
  const owners = ownNodes(context.configuration, 'data', 'resource', 'local', 'output', 'module', 'provider');
  return owners.flatMap((owner) => readersIn(context, owner));
}

function runsOnCreation({ configuration }: RuleContext, { type, labels, attributes }: Block): boolean {
  if (type !== 'provisioner' || labels[0] !== 'local-exec') return false;
  const when = attributes.get('when');
  return when?.value.kind !== 'reference' || !sourceText(configuration.files, when).endsWith('destroy');
}

function asWriter(context: RuleContext, owner: DeclaredNode): FileWriter | undefined {
  const { type, block } = owner.declaration;
  const provisioners = block.blocks.filter((inner) => runsOnCreation(context, inner));
  const output = block.attributes.get(WRITTEN_ARGUMENT.get(type) ?? '');
  if ((!provisioners.length && !output) || !instancesOfNode(context.firstApply, owner.node).length) return undefined;
  const text = (attribute: Attribute | undefined): string =>
    attribute ? partlyKnown(context, owner, attribute.value).text : '.';
  const effects = provisioners.flatMap(
    ({ attributes }) =>
      context.readCommand?.(text(attributes.get('command')), text(attributes.get('working_dir'))) ?? [],
  );
  const paths = [...(output ? [joinPath(text(output))] : []), ...effects.flatMap(({ written }) => written)];
  return { ...owner, paths, buildsElsewhere: effects.some(({ writesAnywhere }) => writesAnywhere) };
}

export function fileWriters(context: RuleContext): FileWriter[] {
  const { configuration } = context;
  const withBlocks = ownResourcesWithBlocks(configuration).filter(
    ({ declaration }) => !WRITTEN_ARGUMENT.has(declaration.type),
  );
  const owners = [...withBlocks, ...ownResources(configuration, WRITTEN_ARGUMENT)];
  return inGraphOrder(owners).flatMap((owner) => asWriter(context, owner) ?? []);
}
