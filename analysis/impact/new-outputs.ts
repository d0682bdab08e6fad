// A root's outputs as another root finds them, once the change is applied.
import { parseAddress } from '../../parser/index.js';
import { sourceText } from '../editing/index.js';
import {
  doubtOf,
  fieldsOf,
  hopsOf,
  itemsOf,
  list,
  mapFields,
  mapping,
  OPAQUE,
  restOf,
  type Doubt,
  type Value,
} from '../evaluate/index.js';
import { isGeneratedAnew } from '../knowledge/index.js';
import { comesFromChoice, valuesOf, type Run } from '../predict/index.js';

/** The value of each output that may change, by name. `id` is what the reader calls that value. */
export type NewOutputs = ReadonlyMap<string, (id: string) => Value>;

/** Known to the reader's plan, and surely or perhaps not what it was. */
export const newValue = (id: string, isSure: boolean): Doubt => ({
  kind: 'fresh',
  cause: { kind: 'new-value', id },
  isCoarse: !isSure,
});

/** What is unknown during a replacement may come back the same, as an id does that is made from a name. */
function surelyDiffers(run: Run, doubt: Doubt): boolean {
  const { kind, cause, trail, isCoarse } = doubt;
  if (kind === 'undecided' || !comesFromChoice(run, doubt)) return false;
  if (kind === 'fresh') return !isCoarse;
  if ((cause.kind !== 'chosen' && cause.kind !== 'changes') || cause.action !== 'replace') return false;
  const span = hopsOf(trail).find(({ node }) => node === cause.id)?.span;
  const attribute = span && /\.(\w+)$/.exec(sourceText(run.configuration.files, span))?.[1];
  return !!attribute && isGeneratedAnew(parseAddress(cause.id).type, attribute);
}

/** Each part keeps its own fate, so that a reader of one member is not said to change with another. */
function asApplied(run: Run, value: Value, id: string): Value {
  const doubt = doubtOf(value);
  if (!doubt) return OPAQUE;
  const inner = (part: Value): Value => asApplied(run, part, id);
  if (value.kind === 'list') return list(itemsOf(value).map(inner), value.form);
  if (value.kind !== 'mapping') return newValue(id, surelyDiffers(run, doubt));
  const rest = restOf(value);
  const others = rest && { get: (name: string) => inner(rest.get(name) ?? OPAQUE), sample: inner(rest.sample) };
  return mapping(mapFields(fieldsOf(value), inner), value.form, others);
}

/** `ids` are those of the root module's outputs that the run may change. */
export function newOutputsOf(run: Run, ids: readonly string[]): NewOutputs {
  const { graph, declared } = run.configuration;
  const outputs = new Map<string, (id: string) => Value>();
  for (const node of ids.flatMap((id) => graph.byId.get(id) ?? [])) {
    const output = declared[node.index];
    const expression = output?.declaration.value?.value;
    const [value] = expression ? valuesOf(run, output, expression) : [];
    if (output)
      outputs.set(output.declaration.name, (id) =>
        value && doubtOf(value) ? asApplied(run, value, id) : newValue(id, false),
      );
  }
  return outputs;
}
