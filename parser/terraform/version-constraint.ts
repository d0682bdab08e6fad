import { compareVersions, validate } from 'compare-versions';

function meets(version: string, condition: string): boolean {
  const [, operator = '=', bound = ''] = /^\s*(~>|[<>!]?=|[<>])?\s*v?(\S*)\s*$/.exec(condition) ?? [];
  if (!validate(bound)) return true;
  const order = compareVersions(version, bound);
  if (operator === '~>') {
    // Only the last number that is given may grow.
    const fixed = bound.split('.').slice(0, -1);
    return order >= 0 && fixed.every((part, i) => Number(part) === Number(version.split('.')[i]));
  }
  if (operator === '!=') return order !== 0;
  return operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=');
}

/** A constraint or a version that cannot be read rules nothing out. */
export function satisfiesConstraint(version: string, constraint: string): boolean {
  return !validate(version) || constraint.split(',').every((condition) => meets(version, condition));
}
