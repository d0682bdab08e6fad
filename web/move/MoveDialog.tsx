import { useEffect, useState, type ReactNode } from 'react';
import { listed } from '../../analysis/index.js';
import type { MoveChoices } from '../../analysis/workbench/index.js';
import { ask } from '../engine/index.js';
import { Dialog, Prose } from '../ui/index.js';
import { closeMoveDialog, type MoveWish } from '../workspace/index.js';
import { MoveForm } from './MoveForm.js';
import './move.css';

const NO_SOURCE =
  'Only source can be moved, and this is a plan, a graph, printed text or a picture of roots. Open the configuration, or choose one of its roots under Root.';

function whyNothing(choices: MoveChoices | undefined): string {
  if (!choices) return NO_SOURCE;
  return `${listed(choices.unmovable)} cannot be moved alone. Select a resource, a data source or a module call: the values and providers that it needs follow it.`;
}

/** The addresses are asked for once, so that a change on disk does not take away what was typed. */
export function MoveDialog({ wish }: { readonly wish: MoveWish }): ReactNode {
  const [answer, setAnswer] = useState<{ readonly choices: MoveChoices | undefined }>();
  useEffect(() => {
    void ask((api) => api.moveChoices(wish.ids)).then((choices) => setAnswer({ choices }));
  }, [wish]);
  const choices = answer?.choices;
  // It opens before the answer comes, or what is typed meanwhile would act as shortcuts.
  return (
    <Dialog title="Move" onClose={closeMoveDialog}>
      {choices?.addresses.length ? (
        <MoveForm wish={wish} choices={choices} />
      ) : (
        <p className="move-form">{answer ? <Prose text={whyNothing(choices)} /> : 'Looking at what is selected…'}</p>
      )}
    </Dialog>
  );
}
