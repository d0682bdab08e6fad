import { CircleAlert, CircleCheck, CircleDashed, CircleHelp, UnfoldHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { NONE_IN_SIGHT, type Summary } from '../../analysis/index.js';
import { FIRST_CYCLES, simulateFixAll, useEngine, type Diagnosed } from '../engine/index.js';
import { toggleWholeAddresses, useWholeAddresses } from '../ui/index.js';
import { ActionButton } from './ActionButton.js';

const LOOKS = {
  cycles: ['bad', CircleAlert],
  'possible-cycles': ['caution', CircleHelp],
  'cannot-tell': ['caution', CircleHelp],
  'no-cycles': ['good', CircleCheck],
} as const;

function subtitleOf({ summary, simulation }: Diagnosed): string {
  const isUnsure = summary.verdict.kind === 'cannot-tell';
  if (!simulation) return isUnsure ? NONE_IN_SIGHT : summary.about.caption;
  return `Simulated. Before: ${simulation.statusBefore.toLowerCase()}.${isUnsure ? ' No cycle is in sight now.' : ''}`;
}

function needsSeveralFixes({ cycles }: Summary): boolean {
  if (cycles.filter(({ certain }) => certain).length > FIRST_CYCLES) return true;
  return cycles.some(
    ({ fixes: [best], certain }) =>
      certain && best && best.safety !== 'manual' && (cycles.length > 1 || !best.resolves),
  );
}

function WholeAddresses(): ReactNode {
  const areWhole = useWholeAddresses();
  return (
    <button
      className="button quiet icon"
      aria-label="Whole addresses"
      title="Whole addresses (w)"
      aria-pressed={areWhole}
      onClick={toggleWholeAddresses}
    >
      <UnfoldHorizontal size={16} />
    </button>
  );
}

export function Status({ diagnosed }: { readonly diagnosed: Diagnosed | undefined }): ReactNode {
  const fixing = useEngine((state) => state.fixing);
  const progress = useEngine((state) => state.progress);
  const status = diagnosed?.summary.status ?? 'Nothing loaded';
  const [tone, Icon] = diagnosed ? LOOKS[diagnosed.summary.verdict.kind] : ['plain', CircleDashed];
  const needsSeveral = diagnosed?.summary.about.scenario && needsSeveralFixes(diagnosed.summary);
  const fixingWords = fixing?.cyclesLeft === undefined ? undefined : `Fixing: ${fixing.cyclesLeft} to go…`;
  const subtitle = progress ?? (diagnosed && (fixingWords ?? subtitleOf(diagnosed)));
  return (
    <div className={`status ${tone}`}>
      <Icon size={22} />
      <p role="status" className="grow">
        {status}
      </p>
      {needsSeveral && <ActionButton act={() => void simulateFixAll()}>Fix all</ActionButton>}
      {diagnosed && <WholeAddresses />}
      {subtitle && <p className="soft small subtitle">{subtitle}</p>}
    </div>
  );
}
