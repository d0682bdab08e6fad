// `count` or `for_each` tests whether a value is there. The answer comes from where the value does.
import { distinct, spanOf, type Declaration, type Declared, type Span } from '../../../parser/index.js';
import {
  asOperand,
  createEditBuilder,
  listed,
  localOf,
  referencesIn,
  replace,
  unwrap,
  type EditBuilder,
} from '../../editing/index.js';
import { repetitionAttribute, type Run } from '../../predict/index.js';
import { assuming, NO_MIGRATION, RISK, type Attempt } from '../proposal.js';
import { editable, isEditable } from '../editable.js';
import { outcomeOf, Unfit } from '../unfit.js';
import { codeAt, codeIn, pastLocals, textOf, type Code } from './code.js';
import { isKnown, isSurelyUnknown } from './knownness.js';
import { presenceTestsIn, type PresenceTest } from './presence-tests.js';
import { presenceOf, writerOf, type Presence, type Question } from './presence.js';

interface PlacedTest extends PresenceTest {
  readonly holder: Code;
  readonly file: string;
}

/** The block's repetition, and the local values that it is made from. */
export function codeOfRepetition(run: Run, { scope, declaration }: Declared): { code: Code; file: string }[] {
  const holders = new Set<Declaration>([declaration]);
  const found: { code: Code; file: string }[] = [];
  for (const holder of holders) {
    const attribute = holder.value ?? repetitionAttribute(holder);
    if (!attribute || !scope.module || !isEditable({ scope, declaration: holder })) continue;
    found.push({ code: codeIn(run, { scope, declaration: holder }, attribute), file: attribute.file });
    for (const reference of referencesIn(attribute.value)) {
      const local = scope.module.declarations.get(`local.${localOf(scope.module, reference)?.name ?? ''}`);
      if (local) holders.add(local);
    }
  }
  return found;
}

function testsOf(run: Run, block: Declared): PlacedTest[] {
  return codeOfRepetition(run, block).flatMap(({ code, file }) =>
    presenceTestsIn(code).map((test) => ({ ...test, holder: code, file })),
  );
}

const keyOf = ({ subject, absences }: PresenceTest): string => `${textOf(subject)} ${absences.join()}`;

/** What is the second argument of `coalesce` has its known counterpart passed in already. */
export const switchBefore = ({ holder, start }: Pick<PlacedTest, 'holder' | 'start'>): string | undefined =>
  /coalesce\(var\.[\w-]+, $/.exec(holder.source.slice(holder.expression.start, start))?.[0];

/** The length of a list is known though its members are not, and a switch that every call passes settles its test. */
function isOpen(test: PlacedTest): boolean {
  const opening = switchBefore(test);
  const code = codeAt(test.holder, `${opening ?? '('}${textOf(test.holder, test)})`);
  return opening ? isSurelyUnknown(code) : !isKnown(code);
}

/** Where the test is all of a condition and its answer is fixed, only one branch is left. */
function chosenBranch(
  { holder, file, start, end }: PlacedTest,
  holds: boolean,
): { span: Span; text: string } | undefined {
  const { expression } = holder;
  if (expression.kind !== 'conditional') return undefined;
  const condition = unwrap(expression.condition);
  const branch = holds ? expression.whenTrue : expression.whenFalse;
  // A conditional also converts its result, which does nothing to a literal number.
  const isWhole = condition.start === start && condition.end === end && branch.kind === 'literal';
  return isWhole ? { span: spanOf(file, expression), text: textOf(holder, branch) } : undefined;
}

function rewrite(builder: EditBuilder, test: PlacedTest, presence: Presence): void {
  const span = spanOf(test.file, test);
  if (typeof presence === 'boolean') {
    const holds = presence === test.isPositive;
    const branch = chosenBranch(test, holds);
    return replace(builder, branch?.span ?? span, branch?.text ?? String(holds));
  }
  const code = writerOf(presence)(builder);
  const isWhole = test.start === test.holder.expression.start && test.end === test.holder.expression.end;
  if (switchBefore(test)) return;
  if (test.isPositive) replace(builder, span, isWhole ? code : asOperand(code));
  else replace(builder, span, `!${asOperand(code)}`);
}

/** Undefined where the repetition has no test of an unknown value. Throws `Unfit` where one cannot be settled. */
export function knownSwitch(run: Run, block: Declared): Attempt | undefined {
  const { scope, module } = editable(block);
  const takenAsSet: Question['takenAsSet'] = new Map();
  const open = testsOf(run, block).filter(isOpen);
  if (!open.length) return undefined;
  const answers = new Map<string, Presence>();
  for (const test of open) answers.set(keyOf(test), presenceOf(test.subject, { absences: test.absences, takenAsSet }));
  const subjects = distinct(open.map(({ subject }) => textOf(subject)));

  return () => {
    const builder = createEditBuilder(run.configuration.files);
    // Every test of these values in the module is answered, so that each finding about them has the same patch.
    const blocks = [...module.declarations.values()].filter((each) => !each.value && repetitionAttribute(each));
    const tests = blocks.flatMap((declaration) => testsOf(run, { scope, declaration }));
    for (const test of tests.filter(({ subject }) => subjects.includes(textOf(subject)))) {
      const ask = (): Presence => presenceOf(test.subject, { absences: test.absences, takenAsSet });
      const answer = answers.get(keyOf(test)) ?? (isOpen(test) ? outcomeOf(ask) : undefined);
      if (answer !== undefined && !(answer instanceof Unfit)) rewrite(builder, test, answer);
    }
    const isPassed = open.some(({ subject }) => textOf(pastLocals(subject)).startsWith('var.'));
    const guessed = [...takenAsSet].flatMap(([name, isSure]) => (isSure ? [] : name));
    const proposal = {
      kind: 'known-switch',
      within: scope,
      subject: subjects.join(' '),
      builder,
      takesAsSet: [...takenAsSet.keys()],
      keepsOrder: true,
      risk: RISK.sameValues,
      safety: 'safe',
      migration: NO_MIGRATION,
      title: isPassed
        ? `Pass a known switch beside ${listed(subjects)}`
        : `Tell whether ${listed(subjects)} is set from what is known`,
      summary: 'Whether the value will be there is known during plan, though the value is not.',
      costs: isPassed
        ? ['A call that passes the switch must keep it in step with the value. Other calls stay as they are.']
        : [],
    } as const;
    return assuming(proposal, guessed.length ? [`It assumes that ${listed(guessed)} is never null or empty.`] : []);
  };
}
