// What has to cross a border for a reference to keep its value.
import { stepKey, type Declared, type Reference, type Step } from '../../../../parser/index.js';
import type { Replacement } from '../../source-text.js';
import { lifecycleOf, prefixOf, repetitionArgument, stepsAfter } from '../../syntax.js';
import { valueToCross } from '../crossing.js';
import { refuse } from '../relocation.js';
import { ANY, type Shape } from '../shape.js';
import { shapeAfter, shapeOfDeclaration } from '../shapes-in-source.js';
import { namesFor } from './port-names.js';
import { isEphemeral, readsLoosely } from './port-types.js';
import { addressOf, codeOf, homeOf, placeIn, type BorderValue, type Rewiring } from './rewiring.js';

export interface Need {
  readonly borderValue: BorderValue;
  /** What turns the reference into one that reads `code`. */
  readonly replacements: (code: string) => Replacement[];
}

function describe({ scope, declaration }: Declared, address: string, steps: readonly Step[], isMany: boolean): string {
  const owner = scope.path || 'the root module';
  if (declaration.kind === 'variable' || declaration.kind === 'local')
    return `The value of ${declaration.address} in ${owner}.`;
  const [first] = steps;
  const key = first?.kind === 'index' ? `[${String(stepKey(first))}]` : '';
  const subject = isMany ? `each instance of ${address}` : address + key;
  const names = steps.flatMap((step) => (step.kind === 'attribute' ? step.name : []));
  return `The ${names.length ? names.join('.') : 'attributes'} of ${subject}.`;
}

function borderValueOf(
  rewiring: Rewiring,
  target: Declared,
  reference: Reference,
  steps: readonly Step[],
  value: { code: string; shape: Shape; isLoose: boolean },
): BorderValue {
  const { scope, declaration } = target;
  const address = addressOf(rewiring, declaration);
  const isObject = declaration.kind !== 'local' && declaration.kind !== 'variable';
  const isMany = isObject && !!repetitionArgument(declaration.block) && steps[0]?.kind !== 'index';
  return {
    ...value,
    home: homeOf(rewiring, target),
    names: namesFor(declaration, address, steps, isMany),
    description: describe(target, address, steps, isMany),
    isEphemeral: isEphemeral(scope, [reference]),
    variable: declaration.kind === 'variable' && !steps.length ? declaration : undefined,
  };
}

/** The reference's value after `count` of its steps, which must not fail. */
export function borderValueAfter(
  rewiring: Rewiring,
  target: Declared,
  reference: Reference,
  count: number,
  isLoose: boolean,
): BorderValue {
  const steps = stepsAfter(reference).slice(0, count);
  const written = codeOf(rewiring, target.declaration, reference, prefixOf(reference, count).end);
  const code = written.replace(/\.\*(?=\.[\w-]+$)/, '[*]');
  const shape = shapeAfter(shapeOfDeclaration(placeIn(rewiring, target.scope), target.declaration), steps);
  return borderValueOf(rewiring, target, reference, steps, { code, shape, isLoose });
}

/** Whether it makes no difference to the reader if the value after `count` steps is a list or a tuple. */
export function isLooseAfter(rewiring: Rewiring, holder: Declared, reference: Reference, count: number): boolean {
  const next = stepsAfter(reference)[count];
  if (next && next.kind !== 'splat') return true;
  return readsLoosely(placeIn(rewiring, holder.scope), holder.declaration, reference);
}

/** How many steps cross with the target, where that is plain. A variable and a local value cross whole. */
function sureSteps(rewiring: Rewiring, target: Declared, reference: Reference): number | undefined {
  const { kind } = target.declaration;
  if (kind === 'variable' || kind === 'local') return 0;
  const [first, second, third] = stepsAfter(reference);
  // In `a.*.id[0]` the index picks from the whole list.
  const endsSplat = first?.kind === 'splat' && first.dotted && third?.kind === 'index' && !third.dotted;
  if (endsSplat && second?.kind === 'attribute' && target.declaration.block.attributes.has('count')) return 2;
  const key = first?.kind === 'index' ? stepKey(first) : undefined;
  return key !== undefined && second?.kind === 'attribute' && rewiring.hasInstance(target, key) ? 2 : undefined;
}

function checkCrossing({ scope, declaration }: Declared, reference: Reference): void {
  const { address, block, kind, value } = declaration;
  if (lifecycleOf(block)?.attributes.has('enabled'))
    refuse(`\`${address}\` may not be enabled, and could then not be handed to another module`, reference);
  const isPicked = kind === 'local' && value?.value.kind !== 'reference' && stepsAfter(reference).length > 0;
  if (isPicked && isEphemeral(scope, [reference]))
    refuse(`\`${address}\` has an ephemeral part, and would be ephemeral as a whole in another module`, reference);
}

export function needOf(rewiring: Rewiring, holder: Declared, target: Declared, reference: Reference): Need {
  checkCrossing(target, reference);
  const count = sureSteps(rewiring, target, reference);
  if (count !== undefined)
    return {
      borderValue: borderValueAfter(
        rewiring,
        target,
        reference,
        count,
        isLooseAfter(rewiring, holder, reference, count),
      ),
      replacements: (text) => [{ ...prefixOf(reference, count), text }],
    };

  const { files } = rewiring.configuration;
  const { declaration } = target;
  const crossing = valueToCross(files, placeIn(rewiring, target.scope), holder.declaration, declaration, reference);
  // A module's border restores nothing, since it changes nothing.
  const replacements = (code: string): Replacement[] => crossing.replacements(code, ANY);
  const replaced = replacements('');
  const all = stepsAfter(reference);
  const steps = all.filter(({ start, end }) => replaced.some((range) => range.start <= start && end <= range.end));
  const kept = all.findIndex((step) => !steps.includes(step));
  const code = crossing.code.replace(declaration.address, () => addressOf(rewiring, declaration));
  const isLoose = isLooseAfter(rewiring, holder, reference, kept < 0 ? all.length : kept);
  return {
    borderValue: borderValueOf(rewiring, target, reference, steps, { code, shape: crossing.shape, isLoose }),
    replacements,
  };
}
