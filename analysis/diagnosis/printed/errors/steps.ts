// What an error tells of the step that failed.
import type { ErrorCause, PrintedError } from '../../../../parser/index.js';

/** These say what went wrong so loosely that any mistake of order may be behind them. */
export const isVague = (cause: ErrorCause): boolean => ['not-ready', 'timed-out', 'step-failed'].includes(cause);

export const isDestroy = ({ cause, action }: PrintedError): boolean =>
  action === 'delete' || (cause === 'in-use' && !action);

/** Whether something that still uses the object may be why it could not be destroyed. */
export const mayBeHeld = ({ cause }: PrintedError): boolean => cause === 'in-use' || isVague(cause);
