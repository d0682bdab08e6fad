import type { ReactNode } from 'react';
import { commandLine, type TerraformRun } from '../../analysis/index.js';
import { CopyButton } from '../ui/index.js';
import { showRun } from '../workspace/index.js';

/** A line breaks between words, and never after a flag's dash. */
function Command({ text }: { readonly text: string }): ReactNode {
  return (
    <span className="command">
      {text.split(/(?<= )/).map((word, i) => (
        <span key={i}>{word}</span>
      ))}
    </span>
  );
}

/** A way out's commands. With `shown`, each has a button that draws its graph. */
export function Runs({
  runs,
  shown,
}: {
  readonly runs: readonly TerraformRun[];
  readonly shown?: number | undefined;
}): ReactNode {
  const commands = runs.map(commandLine);
  if (shown === undefined)
    return (
      <>
        <pre className="code commands">
          {commands.map((command, i) => (
            <Command key={i} text={command} />
          ))}
        </pre>
        <CopyButton className="link small" text={() => commands.join('\n')}>
          Copy the commands
        </CopyButton>
      </>
    );
  return (
    <>
      <div className="row" role="group" aria-label="Run to show">
        {commands.map((_, i) => (
          <button key={i} className="button" aria-pressed={i === shown} onClick={() => showRun(i)}>
            Run {i + 1}
          </button>
        ))}
      </div>
      <pre className="code commands">
        <Command text={commands[shown] ?? ''} />
      </pre>
    </>
  );
}
