import { spawn } from 'node:child_process';
import { once } from 'node:events';

export const BUILT_COMMAND = 'dist/node/unknot.cjs';

/** Starts `unknot` on a free port. */
export async function serveBuilt(
  args: readonly string[] = [],
  command = BUILT_COMMAND,
): Promise<{ url: string; stop: () => void }> {
  const server = spawn(process.execPath, [command, ...args, '--port', '0', '--no-open'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output] = (await Promise.race([once(server.stdout, 'data'), once(server, 'exit')])) as unknown[];
  const url = /http\S+/.exec(String(output))?.[0];
  if (!url) throw new Error('unknot did not start');
  return { url, stop: () => void server.kill() };
}
