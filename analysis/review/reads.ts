// What a data source gives. Two that ask the same get the same, whatever they are called.
import { headerSpan, joinPath, type Edge, type GraphNode } from '../../parser/index.js';
import { workspacePathOf } from '../evaluate/index.js';
import { COMMAND_ARGUMENT, ONLY_RENDERS, OUTPUTS_ATTRIBUTE, READ_ARGUMENTS } from '../knowledge/index.js';
import { gatesOf, memoised } from '../predict/index.js';
import { identityOf } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import { causeThrough, type Cause } from './change.js';
import {
  bodyForms,
  call,
  fileForm,
  listOf,
  literal,
  mapOf,
  objectOf,
  partsOf,
  symbol,
  textIn,
  withOrigin,
  type Fields,
  type Form,
  type Place,
} from './forms/index.js';
import { instancesOf, placeIn } from './instances.js';
import type { ChangedOutputs, Instance, Outcome, Side } from './model.js';
import { attributesOf, causeFrom, schemaFor } from './objects.js';
import { placingOf } from './providers.js';

/** A change that the plan surely has for a resource. */
function pendingAt(side: Side, node: GraphNode): Cause | undefined {
  const declared = node.kind === 'resource' ? side.configuration.declared[node.index] : undefined;
  for (const instance of declared ? instancesOf(side, declared) : []) {
    const { verdict } = side.outcomeOf(instance);
    if (verdict && verdict.action !== 'may-change') return verdict.cause;
  }
  return undefined;
}

function firstAlong(edges: readonly Edge[], find: (node: GraphNode) => Cause | undefined): Cause | undefined {
  for (const { to, sites } of edges) {
    const cause = find(to);
    if (cause) return causeThrough(cause, { node: to.id, span: sites[0] });
  }
  return undefined;
}

function pendingUpstream(side: Side, node: GraphNode): Cause | undefined {
  const find = (): Cause | undefined =>
    pendingAt(side, node) ?? firstAlong(node.needs, (to) => pendingUpstream(side, to));
  return memoised(side.forms.memo, side.pending, node, undefined, find);
}

/** Why the read waits for the apply, if a resource that it waits for changes. */
function deferralOf({ module: { side }, steps }: Instance): Cause | undefined {
  const node = side.configuration.graph.byId.get(pathOf(steps));
  if (!node) return undefined;
  const direct = firstAlong(node.needs, (to) => pendingAt(side, to));
  return direct ?? firstAlong(gatesOf(side.configuration, node), (to) => pendingUpstream(side, to));
}

/** The local files that a data source reads or packs. */
function filesRead({ declaration }: Instance, fields: Fields, place: Place): Form[] {
  const { forms, surroundings } = place;
  const paths = (READ_ARGUMENTS.get(declaration.type) ?? []).flatMap((name) => textIn(fields.get(name)) ?? []);
  return paths.flatMap((path) => {
    const inside = surroundings.runtime.dataFiles.find(workspacePathOf(path, place), true, () => true);
    const files = inside.length ? inside.toSorted().map((file) => joinPath(path, file)) : [path];
    return files.map((file) => fileForm(place, literal(forms, file)));
  });
}

/** The files among the words of a command that it runs. */
function scriptsRun({ declaration }: Instance, fields: Fields, place: Place): Form[] {
  const command = fields.get(COMMAND_ARGUMENT.get(declaration.type) ?? '');
  const words = command ? partsOf(command).filter((word) => textIn(word)) : [];
  return words.map((word) => fileForm(place, word));
}

function withNewOutputs(instance: Instance, old: Form, { root, outputs }: ChangedOutputs): Form {
  const { forms } = instance.module.side;
  const first = { kind: 'other-root', node: root, span: headerSpan(instance.declaration.block) } as const;
  const origin = { kind: 'effect', cause: { trail: undefined, first } } as const;
  const name = `new outputs ${identityOf(instance.steps)}`;
  const get = (output: string): Form =>
    outputs.has(output)
      ? withOrigin(symbol(forms, `${name} ${output}`, outputs.get(output) ? 'fresh' : 'stored'), origin)
      : call(forms, '.', [old, literal(forms, output)]);
  return withOrigin(objectOf(forms, name, get, false), origin);
}

/** `isPlanned` is for the new revision, in which a read may be deferred. */
export function readOf(instance: Instance, isPlanned: boolean): Outcome {
  const { module, declaration, steps } = instance;
  const { forms, changedReads } = module.side;
  const place = placeIn(module, instance);
  const fields = bodyForms(declaration.block, place);
  const span = headerSpan(declaration.block);
  const files = [...filesRead(instance, fields, place), ...scriptsRun(instance, fields, place)];
  const isRendering = ONLY_RENDERS.test(declaration.type) || READ_ARGUMENTS.has(declaration.type);
  const own = withOrigin(mapOf(forms, fields), { kind: 'written', span });
  const question = [own, listOf(forms, files), mapOf(forms, isRendering ? new Map() : placingOf(instance))];
  const waited = isPlanned && declaration.kind === 'data' ? deferralOf(instance) : undefined;
  const isDeferred = !!waited || own.shape.isUnknown;
  const changed = changedReads?.get(pathOf(steps));

  const answer = (path: string): Form => {
    const args = [literal(forms, `${declaration.type} ${path}`), ...question];
    const traits = { isUnknown: false, readsObjects: true, fails: false };
    const found = call(forms, isRendering ? '<rendered>' : '<looked up>', args, traits);
    if (changed && OUTPUTS_ATTRIBUTE.test(path)) return withNewOutputs(instance, found, changed);
    if (!isDeferred) return found;
    const unknown = symbol(forms, `${identityOf(steps)} ${path}`, 'unknown');
    if (!waited) return unknown;
    return withOrigin(unknown, { kind: 'effect', cause: causeFrom(instance, { action: 'read', cause: waited }) });
  };
  const withInputs = (path: string): Form => {
    const form = answer(path);
    const inputs = [literal(forms, path), ...question];
    return form.origin.kind === 'effect' ? form : withOrigin(form, { kind: 'written', span, inputs });
  };
  const name = `read ${answer('').shape.id} ${changed ? 'anew' : ''}`;
  const object = objectOf(forms, name, attributesOf(forms, fields, schemaFor(instance), withInputs), isDeferred);
  return { fields: () => fields, object, verdict: undefined };
}
