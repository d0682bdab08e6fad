// What a provider's settings mean for the objects that it manages.
import { distinct, headerSpan, providerNodeOf, type GraphNode } from '../../parser/index.js';
import { JOINED_SETTINGS, PLACING_SETTING } from '../knowledge/index.js';
import { memoised } from '../predict/index.js';
import { pathOf } from '../cycles/index.js';
import { causeThrough, type Verdict } from './change.js';
import { blame, bodyForms, likenessOf, literal, type Fields, type Form } from './forms/index.js';
import { moduleInstancesOf, placeIn } from './instances.js';
import type { Instance } from './model.js';
import { schemaFor } from './objects.js';

const NO_SETTINGS: Fields = new Map();

const providerOf = ({ module, steps }: Instance): GraphNode | undefined =>
  providerNodeOf(module.side.configuration.graph.byId.get(pathOf(steps)));

function settingsOf(instance: Instance): Fields {
  const { side } = instance.module;
  const node = providerOf(instance);
  const declared = node && side.configuration.declared[node.index];
  if (!node || !declared) return NO_SETTINGS;
  return memoised(side.forms.memo, side.providers, node, NO_SETTINGS, () => {
    const [module] = moduleInstancesOf(side, declared.scope);
    return module ? bodyForms(declared.declaration.block, placeIn(module)) : NO_SETTINGS;
  });
}

/** The settings that say where its provider looks. */
export const placingOf = (instance: Instance): Map<string, Form> =>
  new Map([...settingsOf(instance)].filter(([name]) => PLACING_SETTING.test(name)));

/** What other settings of its provider do to an object. */
export function verdictOnSettings(old: Instance, instance: Instance): Verdict | undefined {
  const [before, now] = [settingsOf(old), settingsOf(instance)];
  if (!before.size && !now.size) return undefined;
  const unset = literal(instance.module.side.forms, null);
  const isJoined = (name: string): boolean => !!schemaFor(instance)?.has(JOINED_SETTINGS.get(name) ?? '');
  const changed = distinct([...now.keys(), ...before.keys()])
    .filter((name) => PLACING_SETTING.test(name) || isJoined(name))
    .map((name) => ({ name, likeness: likenessOf(before.get(name) ?? unset, now.get(name) ?? unset) }))
    .filter(({ likeness }) => likeness !== 'same');
  const placing = changed.find(({ name }) => !isJoined(name));
  const worst = placing ?? changed[0];
  if (!worst) return undefined;
  const { name, likeness } = worst;
  const provider = providerOf(instance);
  const { block } = instance.declaration;
  const isSameProvider = provider?.id === providerOf(old)?.id;
  const span = (isSameProvider ? provider?.span : block.attributes.get('provider')) ?? headerSpan(block);
  const node = (isSameProvider ? provider?.id : undefined) ?? pathOf(instance.steps);
  const cause = isSameProvider
    ? blame(before.get(name), now.get(name) ?? unset, node, span)
    : blame(unset, unset, node, span);
  return {
    action: !placing && likeness === 'differs' ? 'update' : 'may-change',
    reason: 'provider-settings',
    arguments: [name],
    cause: isSameProvider ? causeThrough(cause, { node, span }) : cause,
    mayDestroy: !!placing,
  };
}
