// Whether a resource may create what a data source looks up.
import { isWithinFolder, joinPath, type Declared, type GraphNode } from '../../parser/index.js';
import { creationBy, READ_ARGUMENTS, WRITTEN_ARGUMENT, type Creation } from '../knowledge/index.js';
import { stringOf } from '../evaluate/index.js';
import { valuesOf, type Run } from '../predict/index.js';
import { variablesBehind } from './settings.js';

/** The paths that some of a block's arguments name. Undefined unless the source alone fixes them all. */
function fixedPaths(run: Run, node: GraphNode, declared: Declared, names: readonly string[]): string[] | undefined {
  const written = names.flatMap((name) => declared.declaration.block.attributes.get(name) ?? []);
  const isInPath = ({ sites }: GraphNode['needs'][number]): boolean =>
    sites.some(({ attribute }) => names.includes(attribute));
  const sources = node.needs.filter(isInPath).map(({ to }) => to);
  if (!written.length || variablesBehind(run, sources).length) return undefined;
  const paths = written.flatMap(({ value }) => valuesOf(run, declared, value)).map(stringOf);
  return paths.length && paths.every((path) => path !== undefined) ? paths.map((path) => joinPath(path)) : undefined;
}

function writesElsewhere(run: Run, lookup: GraphNode, resource: GraphNode): boolean {
  const [reader, writer] = [lookup, resource].map(({ index }) => run.configuration.declared[index]);
  const argument = WRITTEN_ARGUMENT.get(writer?.declaration.type ?? '');
  if (!reader || !writer || !argument) return false;
  const read = fixedPaths(run, lookup, reader, READ_ARGUMENTS.get(reader.declaration.type) ?? []);
  const written = read && fixedPaths(run, resource, writer, [argument]);
  return !!written && !written.some((file) => read.some((path) => isWithinFolder(file, path)));
}

/** `creator` is a resource, or a module whose source is missing. */
export function creationOf(run: Run, lookup: GraphNode, creator: GraphNode): Creation {
  const [reader, writer] = [lookup, creator].map(({ index }) => run.configuration.declared[index]?.declaration);
  if (!reader || !writer || (creator.kind !== 'resource' && creator.missing !== 'source')) return 'never';
  const runsAnything = creator.kind !== 'resource' || writer.block.blocks.some(({ type }) => type === 'provisioner');
  const creation = creationBy(reader.type, runsAnything ? undefined : writer.type);
  return creation !== 'never' && !runsAnything && writesElsewhere(run, lookup, creator) ? 'never' : creation;
}
