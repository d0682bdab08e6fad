import { compareVersions, validate } from 'compare-versions';

/** One of the parts of a constraint, which commas set apart. */
interface Condition {
  readonly operator: string;
  readonly bound: string;
}

/** A condition that cannot be read rules nothing out, so it is left out. */
function conditionsOf(constraint: string): Condition[] {
  return constraint.split(',').flatMap((text) => {
    const [, operator = '=', bound = ''] = /^\s*(~>|[<>!]?=|[<>])?\s*v?(\S*)\s*$/.exec(text) ?? [];
    return validate(bound) ? [{ operator, bound }] : [];
  });
}

const isPrerelease = (version: string): boolean => /^[^+]*-/.test(version);

/** A range takes in a prerelease only where its bound is a prerelease of the same release. */
function isComparable(version: string, { operator, bound }: Condition): boolean {
  if (operator === '=' || operator === '!=') return true;
  if (!isPrerelease(version)) return operator !== '~>' || !isPrerelease(bound);
  return isPrerelease(bound) && compareVersions(releaseOf(version), releaseOf(bound)) === 0;
}

function meets(version: string, condition: Condition): boolean {
  if (!isComparable(version, condition)) return false;
  const { operator, bound } = condition;
  const order = compareVersions(version, bound);
  if (operator === '~>') {
    // Only the last number that is given may grow.
    const fixed = releaseOf(bound).split('.').slice(0, -1);
    return order >= 0 && fixed.every((part, i) => Number(part) === Number(version.split('.')[i]));
  }
  if (operator === '!=') return order !== 0;
  return operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=');
}

/** For a module's version. What cannot be read is not met. */
export function satisfiesConstraint(version: string, constraint: string): boolean {
  const conditions = conditionsOf(constraint);
  const isReadable = validate(version) && conditions.length === constraint.split(',').length;
  return isReadable && conditions.every((condition) => meets(version, condition));
}

/** A provider's prerelease counts as its release. */
export const releaseOf = (version: string): string => version.replace(/[-+].*/, '');

/** Whether all that the condition allows of a provider comes before `version`. */
function endsBefore(version: string, { operator, bound }: Condition): boolean {
  const release = releaseOf(bound);
  if (operator === '<') return compareVersions(release, version) <= 0;
  if (operator === '<=' || operator === '=') return compareVersions(release, version) < 0;
  if (operator !== '~>') return false;
  // For a provider, unlike a module, `~> 4` means `~> 4.0`.
  const fixed = Math.max(1, release.split('.').length - 1);
  const leading = (whole: string): string => whole.split('.').slice(0, fixed).join('.');
  return compareVersions(leading(release), leading(version)) < 0;
}

/** Whether the constraint allows this release, or a later one. */
export function allowsVersionFrom(constraint: string, version: string): boolean {
  return !conditionsOf(constraint).some((condition) => endsBefore(version, condition));
}

/** Whether it allows none that is earlier. */
export function allowsOnlyFrom(constraint: string, version: string): boolean {
  const lowerBounds = conditionsOf(constraint).filter(({ operator }) => !/[<!]/.test(operator));
  return lowerBounds.some(({ bound }) => compareVersions(releaseOf(bound), version) >= 0);
}
