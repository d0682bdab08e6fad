import { Fragment, type ReactNode } from 'react';
import {
  codeSpan,
  counted,
  shortNames,
  unexplainedChanges,
  type ArgumentReport,
  type ChangeReport,
  type PlanReport,
  type ShortNames,
} from '../../analysis/index.js';
import { Capped, Code, NAME_ROOM, Prose } from '../ui/index.js';
import { drawAnswer, drawChain } from './drawing.js';
import { Chain, NodeLink, PlaceLink, Section } from './links.js';
import { Names } from './Names.js';

function namesInChanges(changes: readonly ChangeReport[]): ShortNames {
  return shortNames(
    changes.map(({ address }) => address),
    changes.map(({ explanation }) => explanation),
  );
}

function badgeOf({ actions }: ChangeReport): readonly [tone: string, word: string] {
  if (actions.length > 1) return ['bad', 'replace'];
  const [action = ''] = actions;
  return action === 'delete' ? ['bad', 'destroy'] : [action === 'create' ? 'good' : 'caution', action];
}

/** The way from an argument to each variable or literal that is written elsewhere. */
function Sources({ argument: { name, sources } }: { readonly argument: ArgumentReport }): ReactNode {
  return (
    <Capped items={sources.filter(({ node, through }) => node ?? through.length)} first={4} className="chain">
      {({ label, node, location, through }) => (
        <>
          <Prose text={codeSpan(name)} /> ←{' '}
          {through.map((link) => (
            <Fragment key={link.node}>
              <NodeLink id={link.node} /> ←{' '}
            </Fragment>
          ))}
          {node ? <NodeLink id={node} /> : <Prose text={label} />} <PlaceLink place={location} />
        </>
      )}
    </Capped>
  );
}

function Change({ change }: { readonly change: ChangeReport }): ReactNode {
  const { address, explanation, chain } = change;
  const [tone, word] = badgeOf(change);
  return (
    <div className="stack tight">
      <div className="entry-head">
        <button
          className="node-link"
          title="Draw its chain of causes"
          onClick={() => drawChain(`Why \`${address}\` changes`, chain, chain[0]?.location)}
        >
          <Code text={address} room={NAME_ROOM} />
        </button>
        <span className={`badge ${tone}`}>{word}</span>
      </div>
      <p className="small">
        <Prose text={explanation} room={NAME_ROOM} /> <PlaceLink place={chain[0]?.location} />
      </p>
      <Chain chain={chain} />
      <Capped items={change.candidates} first={4} className="chain">
        {(candidate) => (
          <>
            <span className="soft">perhaps </span>
            <NodeLink id={candidate} />
          </>
        )}
      </Capped>
      {change.arguments.map((argument) => (
        <Sources key={argument.name} argument={argument} />
      ))}
    </div>
  );
}

/** A plan's changes, by first cause. */
export function PlanChanges({
  plan,
  changes,
  isInLog,
}: {
  readonly plan: PlanReport;
  readonly changes: readonly ChangeReport[];
  /** A log is read for its errors and its times. */
  readonly isInLog: boolean;
}): ReactNode {
  const byNode = new Map(changes.map((change) => [change.because[0], change]));
  const changesAt = (nodes: readonly string[]): ChangeReport[] => nodes.flatMap((node) => byNode.get(node) ?? []);
  const others = unexplainedChanges(plan, changes);
  const hasReplacements = others.some(({ actions }) => actions.length > 1);
  const areOthersOpen = hasReplacements || (!plan.firstCauses.length && !isInLog);
  const list = (some: readonly ChangeReport[]): ReactNode => (
    <Capped items={some} first={6} className="entries">
      {(change) => <Change change={change} />}
    </Capped>
  );
  return (
    <Section title={plan.headline}>
      {plan.notes?.map((note) => (
        <p key={note} className="soft small">
          <Prose text={note} />
        </p>
      ))}
      <Names of={changes} by={namesInChanges}>
        <Capped items={plan.firstCauses} first={5} className="entries">
          {({ node, effects }) => (
            <div className="stack tight">
              {changesAt([node]).map((change) => (
                <Change key={node} change={change} />
              ))}
              {effects.length > 0 && (
                <details className="small" open={plan.firstCauses.length === 1}>
                  <summary>It causes {counted(effects.length, 'more change')}</summary>
                  <button
                    className="link"
                    onClick={() =>
                      drawAnswer({
                        chain: { title: `What follows from \`${node}\``, ids: [node, ...effects], branches: true },
                      })
                    }
                  >
                    Draw them
                  </button>
                  {list(changesAt(effects))}
                </details>
              )}
            </div>
          )}
        </Capped>
        {others.length > 0 && (
          <details className="small" open={areOthersOpen}>
            <summary>{counted(others.length, plan.firstCauses.length ? 'other change' : 'change')}</summary>
            {list(others)}
          </details>
        )}
      </Names>
    </Section>
  );
}
