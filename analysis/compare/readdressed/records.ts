// `import` and `removed` blocks still speak of the objects that they did.
import { addToGroup, type Configuration } from '../../../parser/index.js';
import { recordEnds, type RecordEnd } from '../../editing/index.js';
import type { Difference } from '../difference.js';
import { isDeclared } from '../reach.js';
import type { Root, Sides } from '../sides.js';
import { equivalence, inModule, termOf, type Term } from '../terms/index.js';
import type { Matching } from './matching.js';

const endsIn = (configuration: Configuration): RecordEnd[] =>
  recordEnds(configuration).filter(({ block }) => block.type !== 'moved');

const keysOf = ({ words }: RecordEnd): number => words.filter(({ key }) => key).length;

function argumentsOf({ frameOf }: Root, { scope, block }: RecordEnd): Term {
  const given = [...block.attributes.values()].filter(({ name }) => !['from', 'to', 'provider'].includes(name));
  const fields = given.map(({ name, value }) => [name, termOf(value, inModule(frameOf(scope)))] as const);
  return { kind: 'object', fields: new Map(fields) };
}

export function* recordDifferences({ before, after, newId }: Matching, sides: Sides): Iterable<Difference> {
  const current = new Map<string, RecordEnd[]>();
  for (const end of endsIn(after.configuration).reverse()) addToGroup(current, `${end.side} ${end.address}`, end);
  for (const end of endsIn(before.configuration)) {
    const { address, side, span } = end;
    const twin = current.get(`${side} ${newId(address)}`)?.pop();
    const isTaken = !isDeclared(before.configuration, address) && isDeclared(after.configuration, newId(address));
    if (!twin || isTaken || keysOf(twin) !== keysOf(end)) yield { kind: 'stale-record', id: address, span };
    else if (
      equivalence(sides.correspondence, argumentsOf(sides.before, end), argumentsOf(sides.after, twin)) !== 'same'
    )
      yield { kind: 'unproved', id: address, argument: end.block.type, span };
  }
}
