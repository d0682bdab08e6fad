import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  TriangleAlert,
  UnfoldHorizontal,
  type LucideIcon,
} from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { counted, type Summary } from '../../analysis/index.js';
import { FIRST_CYCLES, simulateFixAll, useEngine, type Diagnosed, type InRoots } from '../engine/index.js';
import { toggleWholeAddresses, useWholeAddresses } from '../ui/index.js';
import { ActionButton } from './ActionButton.js';
import { TONES } from './Findings.js';
import { attentionIn, subtitleOf, type Attention } from './head.js';
import type { ReviewAnswer } from './use-review.js';

const LOOKS = {
  cycles: ['bad', CircleAlert],
  'possible-cycles': ['caution', CircleHelp],
  'cannot-tell': ['caution', CircleHelp],
  'no-cycles': ['good', CircleCheck],
} as const;

/** "No cycles" is all clear only where nothing else needs attention. */
function lookOf(summary: Summary | undefined, gravest: Attention | undefined): readonly [string, LucideIcon] {
  if (!summary) return ['plain', CircleDashed];
  const { kind } = summary.verdict;
  if (kind !== 'no-cycles' || !gravest) return LOOKS[kind];
  return gravest.severity === 'error' ? ['bad qualified', CircleAlert] : ['caution qualified', TriangleAlert];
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

interface Props {
  readonly diagnosed: Diagnosed | undefined;
  readonly inRoots: InRoots | undefined;
  readonly answer: ReviewAnswer | undefined;
}

export function Status({ diagnosed, inRoots, answer }: Props): ReactNode {
  const fixing = useEngine((state) => state.fixing);
  const progress = useEngine((state) => state.progress);
  const summary = diagnosed?.summary;
  const status = summary?.status ?? 'Nothing loaded';
  const attention = useMemo(() => (summary ? attentionIn(summary, inRoots, answer) : []), [summary, inRoots, answer]);
  const [tone, Icon] = lookOf(summary, attention[0]);
  const needsSeveral = diagnosed?.summary.about.scenario && needsSeveralFixes(diagnosed.summary);
  const fixingWords = fixing?.cyclesLeft === undefined ? undefined : `Fixing: ${fixing.cyclesLeft} to go…`;
  const subtitle = progress ?? (diagnosed && (fixingWords ?? subtitleOf(diagnosed, answer)));
  return (
    <div className={`status ${tone}`}>
      <Icon size={22} />
      <div className="headline">
        <p role="status">{status}</p>
        {attention.map(({ severity, count }) => (
          <span key={severity} className={`badge ${TONES[severity]}`}>
            {counted(count, severity)}
          </span>
        ))}
      </div>
      {needsSeveral && <ActionButton act={() => void simulateFixAll()}>Fix all</ActionButton>}
      {diagnosed && <WholeAddresses />}
      {subtitle && <p className="soft small subtitle">{subtitle}</p>}
    </div>
  );
}
