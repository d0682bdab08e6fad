import {
  distinct,
  loopBody,
  stepKey,
  within,
  type Block,
  type Declaration,
  type Expression,
  type Files,
  type Reference,
  type Step,
} from '../../../parser/index.js';
import { categoryOf, fieldAt, schemaOf } from '../../knowledge/index.js';
import { slug } from '../edit-builder.js';
import { sourceText, type Replacement } from '../source-text.js';
import {
  attributesIn,
  hasFlag,
  isGuarded,
  prefixOf,
  referencesIn,
  repetitionArgument,
  stepsAfter,
  surroundings,
} from '../syntax.js';
import { refuse } from './relocation.js';
import { isMarked, memberOf, restored, sensitivityIn, type Shape } from './shape.js';
import { shapeAfter, shapeOfDeclaration, type Place } from './shapes-in-source.js';
import { nounOf, wordsOf } from './words.js';

/** What a reference needs from the other root. */
export interface Crossing {
  /** The output's value, on one line. It fails nowhere that the reference did not. */
  readonly code: string;
  readonly wanted: string;
  readonly shape: Shape;
  /** What turns the reference into one to the variable. */
  readonly replacements: (variable: string, shape: Shape) => Replacement[];
}

/** Functions that give the same for a list as for a tuple, and for a map as for an object. */
const TAKES_EITHER = /^(contains|element|join|jsonencode|length|lookup|to(list|map|set)|yamlencode)$/;

const hasDynamicAround = ({ blocks }: Block, reference: Reference): boolean =>
  blocks.some((inner) => within(reference, inner) && (inner.type === 'dynamic' || hasDynamicAround(inner, reference)));

/** Whether Terraform may never evaluate the reference, or may pass over its failure. An output has no such cover. */
function mayBeSkipped({ block, kind }: Declaration, reference: Reference): boolean {
  if (isGuarded(reference) || reference.role === 'provisioner' || kind === 'check') return true;
  if (surroundings(reference).some(({ kind: outer }) => ['conditional', 'for', 'operation'].includes(outer)))
    return true;
  const isRepeated = kind !== 'local' && (!!repetitionArgument(block) || isSwitched(block));
  return (isRepeated && reference.role !== 'repetition') || hasDynamicAround(block, reference);
}

/** OpenTofu's `enabled` makes a resource null. */
const isSwitched = ({ blocks }: Block): boolean =>
  blocks.some(({ type, attributes }) => type === 'lifecycle' && attributes.has('enabled'));

/** The attributes that a `for_each` or a `for` over the reference reads of each member, unless it uses one whole. */
function attributesRead({ block }: Declaration, reference: Reference): string[] | undefined {
  const [outer] = surroundings(reference);
  const uses = (name: string, expressions: readonly Expression[]): (readonly Step[])[] =>
    expressions.flatMap((each) => referencesIn(each)).flatMap(({ root, steps }) => (root === name ? [steps] : []));
  let read: (Step | undefined)[];
  if (outer?.kind === 'for' && outer.collection === reference.syntax)
    read = uses(outer.valueName, loopBody(outer)).map(([step]) => step);
  else if (!outer && block.attributes.get('for_each') === reference.holder) {
    const ofEach = uses(
      'each',
      attributesIn(block).map(({ value }) => value),
    );
    read = ofEach.filter(([step]) => stepKey(step) !== 'key').map(([, step]) => step);
  } else return undefined;
  const names = read.flatMap((step) => (step?.kind === 'attribute' ? step.name : []));
  return names.length === read.length ? [...new Set(names)] : undefined;
}

/** Whether what takes the value treats a list as it does a tuple. */
export function takesEither(place: Place, holder: Declaration, reference: Reference): boolean {
  const [outer] = surroundings(reference);
  if (outer?.kind === 'for') return outer.collection === reference.syntax;
  // `one` gives a null of the list's type, which only an argument without a type of its own can tell.
  const isOne = outer?.kind === 'call' && outer.name === 'one';
  if (outer && !isOne) return outer.kind === 'call' && TAKES_EITHER.test(outer.name);
  if (holder.kind === 'provider' || reference.holder.name === 'for_each') return true;
  if (holder.kind === 'module') {
    const variable = place.scope.children.get(holder.name)?.module?.declarations.get(`var.${reference.holder.name}`);
    const type = variable?.block.attributes.get('type')?.value;
    return type?.kind === 'call' && !referencesIn(type).some(({ root }) => root === 'any');
  }
  const field = fieldAt(
    schemaOf(place.schemas, { scope: place.scope, declaration: holder }),
    reference.attribute.split('.'),
  );
  return !!field && field.type.kind !== 'dynamic';
}

const MOST_WORDS = 5;

function nameFor({ type, name }: Declaration, steps: readonly Step[]): string {
  const keys = steps.map(stepKey).filter((key) => typeof key === 'string');
  const attributes = keys.flatMap(wordsOf);
  const noun = nounOf(type);
  const own = noun.length && /^(main|this|default|primary)$/.test(name) ? [] : wordsOf(name);
  // Every cloud object has these, so they do not say what it is.
  const isVague = /^(id|arn|name)$/.test(keys.join()) && categoryOf(type) !== 'utility';
  const subject = isVague ? distinct([...own, ...noun]) : own.length ? own : noun.slice(-1);
  const unsaid = subject.filter((word) => !attributes.includes(word));
  // What the value is matters more than whose it is.
  const kept = unsaid.slice(-Math.max(1, MOST_WORDS - attributes.length));
  return slug([...kept, ...attributes].join('_'));
}

function checkOutput({ scope }: Place, target: Declaration, reference: Reference): void {
  const { output } = reference;
  const declarations = target.kind === 'module' ? scope.children.get(target.name)?.module?.declarations : undefined;
  const outputs = [...(declarations?.values() ?? [])].filter(
    ({ kind, name }) => kind === 'output' && (output ?? name) === name,
  );
  if (target.kind === 'ephemeral' || outputs.some(({ block }) => hasFlag(block, 'ephemeral')))
    refuse(`\`${target.address}\` gives an ephemeral value, which no output can hand to another root`, reference);
  if (declarations && output && !outputs.length) refuse(`\`${target.address}\` has no output \`${output}\``, reference);
  if (isSwitched(target.block))
    refuse(`\`${target.address}\` may not be enabled, and an output could then not read it`, reference);
}

/** `holder` has the reference, and `target` is in the other root. */
export function crossingOf(
  files: Files,
  place: Place,
  holder: Declaration,
  target: Declaration,
  reference: Reference,
): Crossing {
  checkOutput(place, target, reference);
  return valueToCross(files, place, holder, target, reference);
}

/** The same for any border. */
export function valueToCross(
  files: Files,
  place: Place,
  holder: Declaration,
  target: Declaration,
  reference: Reference,
): Crossing {
  const steps = stepsAfter(reference);
  const whole = shapeOfDeclaration(place, target);
  const repetition = target.kind === 'local' ? undefined : repetitionArgument(target.block)?.name;
  const isSkippable = mayBeSkipped(holder, reference);
  const reading = (variable: string, shape: Shape): string =>
    restored(variable, shape, { marks: true, forms: !takesEither(place, holder, reference) });
  const ofEach = (part: (item: string) => string, element: Shape): Pick<Crossing, 'code' | 'shape'> =>
    repetition === 'count'
      ? {
          code: `[for item in ${target.address} : ${part('item')}]`,
          shape: { kind: 'sequence', element, sensitive: 'no' },
        }
      : {
          code: `{ for key, item in ${target.address} : key => ${part('item')} }`,
          shape: { kind: 'keyed', element, sensitive: 'no' },
        };

  const [key, attribute] = steps;
  const isFixed = stepKey(key) !== undefined && !isSkippable;
  const isWrapped = key?.kind === 'splat' && repetition !== 'count';
  if (repetition && key && attribute?.kind === 'attribute' && !isFixed && !isWrapped) {
    // One attribute of every instance crosses, and the reference picks from those.
    const { code, shape } = ofEach((item) => `${item}.${attribute.name}`, memberOf(memberOf(whole), attribute.name));
    const isAll = key.kind === 'splat' && steps.length === 2;
    // In `x.*.id[0]`, the index picks from the whole list.
    const picksOne = key.kind === 'splat' && key.dotted && steps[2]?.kind === 'index' && !steps[2].dotted;
    return {
      code: repetition === 'count' ? `${target.address}[*].${attribute.name}` : code,
      shape,
      wanted: nameFor(target, [attribute]),
      replacements: (variable, settled) => {
        if (isAll) return [{ ...prefixOf(reference, 2), text: reading(variable, settled) }];
        const isOfAll = key.kind === 'splat' && !picksOne;
        const isWhollyMarked = 'element' in settled && isMarked(settled.element) && !isOfAll;
        const text = restored(variable, settled, { marks: !isWhollyMarked, forms: isOfAll });
        if (picksOne) return [{ ...prefixOf(reference, 2), text }];
        return [
          { ...prefixOf(reference), text },
          { start: key.end, end: attribute.end, text: '' },
        ];
      },
    };
  }

  const names = repetition && !steps.length ? attributesRead(holder, reference) : undefined;
  if (names) {
    const fields = new Map(names.map((name) => [name, () => memberOf(memberOf(whole), name)]));
    const object = (item: string): string =>
      names.length ? `{ ${names.map((name) => `${name} = ${item}.${name}`).join(', ')} }` : '{}';
    return {
      ...ofEach(object, { kind: 'object', fields, sensitive: 'no' }),
      wanted: nameFor(target, []),
      replacements: (variable, settled) => [{ ...prefixOf(reference), text: reading(variable, settled) }],
    };
  }

  const firstComputed = steps.findIndex((step) => stepKey(step) === undefined);
  const sure = repetition || target.kind === 'local' ? 0 : 1;
  const fixed = steps.slice(0, firstComputed < 0 ? undefined : firstComputed).slice(0, isSkippable ? sure : undefined);
  const span = prefixOf(reference, fixed.length);
  const shape = shapeAfter(whole, fixed);
  const rest = steps.slice(fixed.length);
  return {
    code: sourceText(files, span).replace(/\s*\n\s*/g, ''),
    shape,
    wanted: nameFor(target, fixed),
    replacements: (variable, settled) => {
      const part = shapeAfter(settled, rest);
      const isPlain = rest.length > 0 && ['string', 'number', 'bool'].includes(part.kind);
      // A sensitive variable makes every part sensitive, as this one was.
      const isAsItWas = isPlain && (isMarked(part) || sensitivityIn(settled) === 'no');
      return [{ ...span, text: isAsItWas ? variable : reading(variable, settled) }];
    },
  };
}
