import { shortestPath, type Configuration, type Edge, type GraphNode } from '../../parser/index.js';
import { sourceOf } from '../cycles/index.js';
import { createDraft, editable, NO_MIGRATION, referencesOf, removeEntries, RISK } from '../refactors/index.js';
import type { Rule } from './rule.js';

/** Edges followed for one entry before it is given the benefit of the doubt. */
const SEARCH_BUDGET = 5000;

/** On a data source, or a call with one inside, an entry also defers a read. */
function defersRead({ graph }: Configuration, { from, to }: Edge): boolean {
  if (from.kind === 'module')
    return (
      !!from.missing ||
      graph.nodes.some(
        ({ kind, id, missing }) => (kind === 'data' || missing === 'source') && id.startsWith(`${from.module}.`),
      )
    );
  const isNamedInArgument = from.needs.some(
    (edge) => edge.to === to && referencesOf(edge).some(({ role }) => role === 'argument'),
  );
  return from.kind === 'data' && to.kind !== 'data' && !(to.kind === 'resource' && isNamedInArgument);
}

/** A path of references that stays inside the module, so that it holds however the module is called. */
function pathByReferences(edge: Edge, prefix: string): Edge[] | undefined {
  let work = 0;
  const isInside = ({ id }: GraphNode): boolean => id.startsWith(prefix);
  const isInput = ({ kind, module }: GraphNode): boolean => kind === 'variable' && `${module}.` === prefix;
  return shortestPath(
    edge.from,
    (node) => node === edge.to,
    ({ kind, from, to }) =>
      ++work < SEARCH_BUDGET &&
      (kind === 'implicit' || kind === 'structure') &&
      isInside(to) &&
      !from.missing &&
      !isInput(from),
  );
}

export const redundantDependsOn: Rule = {
  name: 'redundant-depends-on',
  about: 'References already give the order that a `depends_on` entry asks for',
  *check({ configuration, onCycles }) {
    for (const edge of configuration.graph.edges.filter(({ kind }) => kind === 'explicit')) {
      const { from, to } = edge;
      const writer = configuration.declared[from.index];
      const [entry] = referencesOf(edge);
      if (
        !writer ||
        !entry ||
        writer.scope.downloaded ||
        to.missing === 'source' ||
        to.id.endsWith('(validation)') ||
        onCycles.has(from)
      )
        continue;
      const path = pathByReferences(edge, writer.scope.prefix);
      if (!path?.[0] || defersRead(configuration, edge)) continue;
      const [target, { address }] = [sourceOf(configuration.files, entry), writer.declaration];
      const way = path.length > 1 ? `through \`${path[0].to.id}\`` : `in \`${path[0].sites[0]?.attribute ?? ''}\``;
      yield {
        severity: 'warning',
        node: from.id,
        span: entry,
        message: `\`${address}\` already waits for \`${target}\` ${way}, so this \`depends_on\` entry does nothing.`,
        chain: [{ node: from.id, span: from.span }, ...path.map((step) => ({ node: step.to.id, span: step.sites[0] }))],
        attempts: [
          () => {
            editable(writer);
            const draft = createDraft(configuration.files);
            removeEntries(draft, referencesOf(edge));
            const title = `Remove \`${target}\` from the \`depends_on\` of \`${address}\``;
            return {
              kind: 'drop-depends-on',
              subject: `${from.id}-${target}`,
              title,
              summary: 'The order stays the same.',
              costs: [],
              migration: NO_MIGRATION,
              risk: RISK.sameValues,
              draft,
            };
          },
        ],
      };
    }
  },
};
