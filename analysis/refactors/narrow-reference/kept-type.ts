// A splat gives a tuple, and a conditional a list. An argument of any type stores which it got, and so would change.
import { hasType, referencesOf, type GraphNode, type Reference } from '../../../parser/index.js';
import { edgesUsing } from '../../compare/index.js';
import { surroundings } from '../../editing/index.js';
import { fieldAt, schemaOf } from '../../knowledge/index.js';
import type { Narrowing } from './narrowing.js';

/** Functions whose result is the same for a list as for a tuple. */
const FORGETS_TYPE = /^(one|join|length|element|contains|sort|compact|distinct|to(set|list)|(json|yaml)encode)$/;

const forgetsType = (reference: Reference): boolean =>
  surroundings(reference).some(
    (outer) => outer.kind === 'template' || (outer.kind === 'call' && FORGETS_TYPE.test(outer.name)),
  );

function takesAnyType({ knot: { configuration, run } }: Narrowing, node: GraphNode, reference: Reference): boolean {
  const declared = hasType(node.kind) ? configuration.declared[node.index] : undefined;
  const field = declared && fieldAt(schemaOf(run.given.runtime.schemas, declared), reference.attribute.split('.'));
  return field?.type.kind === 'dynamic' && !forgetsType(reference);
}

/** Whether the reference's value may be stored with its type. */
export function storesType(narrowing: Narrowing, reference: Reference): boolean {
  const { reader } = narrowing;
  if (hasType(reader.kind)) return takesAnyType(narrowing, reader, reference);
  if (forgetsType(reference)) return false;
  const uses = edgesUsing([reader]);
  return uses.some((edge) => referencesOf(edge).some((use) => takesAnyType(narrowing, edge.from, use)));
}
