// Answers that the picture gives, and for which a phone therefore turns to it.
import { showChain, showWaits } from '../engine/index.js';
import { showAnswer, turnTo, type ViewState } from '../workspace/index.js';

export function drawAnswer(question: ViewState): void {
  showAnswer(question);
  turnTo('graph');
}

export function drawWaits(...waits: Parameters<typeof showWaits>): void {
  showWaits(...waits);
  turnTo('graph');
}

export function drawChain(...chain: Parameters<typeof showChain>): void {
  showChain(...chain);
  turnTo('graph');
}
