import { distinct, type Declaration } from '../../../../parser/index.js';
import { listed, secondGoesFirst, sharedValuesFile, type RootMove } from '../../../editing/index.js';

/** The sentence, if there is anything for it to name. */
const about = (names: readonly string[], sentence: (list: string) => string): string[] =>
  names.length ? [sentence(listed(names, 8))] : [];

function orderCost(move: RootMove): string {
  const { folder, directions } = move;
  if (!directions.size)
    return `Two states: the first root and \`${folder}\` do not refer to each other, so the source asks for no order between them.`;
  const order = secondGoesFirst(move)
    ? `\`${folder}\` and then the first root`
    : `the first root and then \`${folder}\``;
  return `Two states: apply ${order}, and destroy in the opposite order.`;
}

function stateCost(move: RootMove): string {
  const { backend } = move;
  if (!backend?.name) return orderCost(move);
  return `${orderCost(move)} The new one is in the same \`${backend.type}\` backend, with \`${backend.name.setting}\` changed.`;
}

function waitCosts(move: RootMove): string[] {
  const order = secondGoesFirst(move) ? 'backward' : 'forward';
  const kept = move.waits.filter(({ direction }) => direction === order).map(({ waiter }) => waiter);
  const lost = move.waits.filter(({ direction }) => direction !== order);
  return [
    ...about(
      kept,
      (names) => `What ${names} waited for in the other root is out of \`depends_on\`. Only that order keeps the wait.`,
    ),
    ...lost.map(({ waiter, entries }) => {
      const targets = listed(distinct(entries.map(({ target }) => target)));
      return `\`${waiter}\` no longer waits for ${targets}, which is now applied after it. If it cannot work without that, this split is wrong for you.`;
    }),
  ];
}

function valueCosts(move: RootMove): string[] {
  const { folder, values } = move;
  const variablesWhere = (test: (value: RootMove['values'][number]) => boolean): string[] =>
    values.filter(test).map(({ variable }) => variable);
  const backward = variablesWhere(({ direction }) => direction === 'backward');
  return [
    ...about(backward, (names) =>
      secondGoesFirst(move)
        ? `The first root takes ${names} from the outputs of \`${folder}\`, through variables that its pipeline must set.`
        : `Warning: ${names} flows backwards, so it becomes a variable of the first root. In a new environment, give it a value by hand until \`${folder}\` has been applied.`,
    ),
    ...about(
      variablesWhere(({ direction }) => direction === 'forward'),
      (names) =>
        `\`${folder}\` takes ${names} from the outputs of the first root, through variables that its pipeline must set.`,
    ),
    ...about(
      variablesWhere(({ mayBeSensitive }) => mayBeSensitive),
      (names) =>
        `${names} may be sensitive, which the source leaves open. The script asks Terraform, and tells you if a variable must change.`,
    ),
  ];
}

function declarationCosts(move: RootMove): string[] {
  const { folder, first, written, shared } = move;
  const named = (units: Iterable<Declaration>, kind: Declaration['kind']): string[] =>
    [...units].filter((unit) => unit.kind === kind).map(({ name }) => name);
  const left = [...written].filter((unit) => !first.has(unit));
  return [
    ...about(
      named(
        [...left, ...shared].filter((unit) => !first.has(unit)),
        'output',
      ),
      (names) =>
        `The output of ${names} will come from \`${folder}\`. Whatever takes that from the first root, such as a root that was split off earlier, must take it from the second.`,
    ),
    ...about(
      named(left, 'variable'),
      (names) =>
        `Only \`${folder}\` declares ${names}. The script copies what variable files say of that to \`${folder}/${sharedValuesFile(move)}\`, which goes before a \`terraform.tfvars\` there. A pipeline must set it there, and no longer in the first root.`,
    ),
    ...about(
      named(
        [...written].filter((unit) => first.has(unit)),
        'variable',
      ),
      (names) =>
        `Both roots declare ${names}. Give them the same values: the script copies those of the variable files once.`,
    ),
    ...about(
      named(shared, 'variable'),
      (names) => `What moves takes ${names} from \`${folder}\`, which must be given the same values as the first root.`,
    ),
  ];
}

export function costsOf(move: RootMove): string[] {
  const { folder, relocation, doubtfulPaths } = move;
  return [
    stateCost(move),
    ...waitCosts(move),
    ...valueCosts(move),
    ...declarationCosts(move),
    ...about(
      move.idleOutputs,
      (names) =>
        `The two roots no longer pass ${names}. Delete that output from \`${folder}\`, unless something else takes it.`,
    ),
    ...about(
      relocation.respelt,
      (names) => `The path in ${names} is spelt from \`${folder}\`, which the next plan shows as a change.`,
    ),
    ...about(doubtfulPaths, (names) => `Check the paths in ${names}: a relative one now starts in \`${folder}\`.`),
  ];
}
