import type { Declaration } from '../../../parser/index.js';
import { listed, type RootMove } from '../../editing/index.js';

/** The sentence, if there is anything for it to name. */
const about = (names: readonly string[], sentence: (list: string) => string): string[] =>
  names.length ? [sentence(listed(names, 8))] : [];

function stateCost({ folder, backend }: RootMove): string {
  const order = `Two states: apply the first root and then \`${folder}\`, and destroy in the opposite order.`;
  if (!backend?.name) return order;
  return `${order} The new one is in the same \`${backend.type}\` backend, with \`${backend.name.setting}\` changed.`;
}

export function costsOf(move: RootMove): string[] {
  const { folder, first, second, values, lostWaits, relocation, doubtfulPaths } = move;
  const left = (kind: Declaration['kind']): string[] =>
    [...second].filter((unit) => unit.kind === kind && !first.has(unit)).map(({ name }) => name);
  const variablesWhere = (test: (value: RootMove['values'][number]) => boolean): string[] =>
    values.filter(test).map(({ variable }) => variable);
  return [
    stateCost(move),
    ...lostWaits.map(
      ({ waiter, targets }) =>
        `\`${waiter}\` no longer waits for ${listed(targets)}, which is now applied after it. If it cannot work without that, this split is wrong for you.`,
    ),
    ...about(
      variablesWhere(({ direction }) => direction === 'backward'),
      (names) =>
        `Warning: ${names} flows backwards, so it becomes a variable of the first root. In a new environment, give it a value by hand until \`${folder}\` has been applied.`,
    ),
    ...about(
      left('output'),
      (names) =>
        `The output of ${names} will come from \`${folder}\`. Whatever takes that from the first root, such as a root that was split off earlier, must take it from the second.`,
    ),
    ...about(
      left('variable'),
      (names) =>
        `Only \`${folder}\` declares ${names}. The script copies what variable files say of that to \`${folder}/shared.auto.tfvars.json\`, which goes before a \`terraform.tfvars\` there. A pipeline must set it there too.`,
    ),
    ...about(
      variablesWhere(({ mayBeSensitive }) => mayBeSensitive),
      (names) =>
        `${names} may be sensitive, which the source leaves open. The script asks Terraform, and tells you if a variable must change.`,
    ),
    ...about(
      relocation.respelt,
      (names) => `The path in ${names} is spelt from \`${folder}\`, which the next plan shows as a change.`,
    ),
    ...about(doubtfulPaths, (names) => `Check the paths in ${names}: a relative one now starts in \`${folder}\`.`),
  ];
}
