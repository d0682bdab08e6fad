import type { Cycle } from '../cycles/index.js';

export const cycleId = ({ members }: Pick<Cycle, 'members'>): string => `cycle:${members.toSorted().join(',')}`;
