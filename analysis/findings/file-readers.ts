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
import { ARCHIVE, FILE_FUNCTION, READ_ARGUMENTS } from '../knowledge/index.js';
import { instancesOfNode } from '../predict/index.js';
import { partlyKnown } from './known-text.js';
import { ownNodes, type DeclaredNode } from './own-nodes.js';
import type { RuleContext } from './rule.js';

export interface FileReader extends DeclaredNode {
  readonly path: string;
  /** The path is only for comparing then, and not for a message. */
  readonly isSensitive: boolean;
  readonly span: Span;
  /** The `file*()` function, when it is not a data source that reads. */
  readonly call?: string;
  /** That function's path. */
  readonly argument?: Expression;
  /** What an archive leaves out of its folder. */
  readonly excluded?: readonly string[];
  /** For an archive, the file that it makes. */
  readonly output?: string | undefined;
}

/** Each instance may have a path of its own. */
const MOST_INSTANCES = 20;

export const instanceNumbers = ({ firstApply }: RuleContext, { node }: DeclaredNode): number[] => [
  ...instancesOfNode(firstApply, node).slice(0, MOST_INSTANCES).keys(),
];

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
  instance: number,
): FileReader[] {
  const { kind, type, block } = owner.declaration;
  const pathIn = (expression: Expression): Pick<FileReader, 'path' | 'isSensitive'> => {
    const known = partlyKnown(context, owner, expression, instance);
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
    if (path)
      readers.push({ ...owner, ...pathIn(path), span: spanOf(attribute.file, call), call: call.name, argument: path });
  }
  return readers;
}

function readersIn(context: RuleContext, owner: DeclaredNode): FileReader[] {
  const { kind, block, value } = owner.declaration;
  const calls = owner.scope.module && derivedOf(owner.scope.module, fileCallsIn);
  if (kind !== 'data' && !calls?.size) return [];
  const attributes = kind === 'local' && value ? [value] : argumentsIn(block);
  const readersOf = (instance: number): FileReader[] =>
    attributes.flatMap((attribute) => readersAt(context, owner, attribute, calls?.get(attribute.file) ?? [], instance));
  const first = readersOf(0);
  const all = first.length ? instanceNumbers(context, owner).flatMap((i) => (i ? readersOf(i) : first)) : [];
  return [
    ...new Map(all.map((reader) => [`${reader.span.start} ${reader.path} ${reader.output ?? ''}`, reader])).values(),
  ];
}

export function fileReaders(context: RuleContext): FileReader[] {
  const owners = ownNodes(context.configuration, 'data', 'resource', 'local', 'output', 'module', 'provider');
  return owners.flatMap((owner) => readersIn(context, owner));
}
