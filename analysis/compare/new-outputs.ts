// Terraform takes `module.a[key].id` and a loop over `module.a` for the whole call. A new output changes neither.
import {
  referencesOf,
  vertexId,
  type Configuration,
  type Edge,
  type GraphNode,
  type Reference,
  type Step,
} from '../../parser/index.js';
import { referencesIn, repetitionArgument, stepsAfter, surroundings } from '../editing/index.js';

/** For each place that reads an instance of the call, the step that it takes from there. */
function stepsIntoInstance(reference: Reference, isRepeated: boolean): (Step | undefined)[] {
  const steps = stepsAfter(reference);
  if (!isRepeated || steps.length) return [steps[Number(isRepeated)]];
  const [outer] = surroundings(reference);
  if (outer?.kind !== 'for' || outer.collection !== reference.syntax) return [undefined];
  const uses = [outer.key, outer.value, outer.condition].flatMap((part) => (part ? referencesIn(part) : []));
  return uses.filter(({ root }) => root === outer.valueName).map(({ steps: [first] }) => first);
}

/** What names the output, or reads the call so that the output is a part of the value. */
export function readersOfNewOutput({ graph, declared }: Configuration, output: GraphNode): GraphNode[] {
  const { scope, declaration } = declared[output.index] ?? {};
  const whole = graph.byId.get(vertexId(output.module, 'close'));
  if (!whole || !scope?.caller) return [];
  const isRepeated = !!repetitionArgument(scope.caller.call.block);
  const namesAnother = (step: Step | undefined): boolean =>
    step?.kind === 'attribute' && step.name !== declaration?.name;
  const sees = (edge: Edge): boolean => {
    const references = referencesOf(edge);
    return !references.length || !references.flatMap((each) => stepsIntoInstance(each, isRepeated)).every(namesAnother);
  };
  const edges = [...output.neededBy, ...whole.neededBy.filter(sees)];
  return edges.filter(({ kind }) => kind === 'implicit').map(({ from }) => from);
}
