// The long fuzzing run: `npm run fuzz -- [RUNS] [SEED]`.
import { spawnSync } from 'node:child_process';

const [runs = '20000', seed = String(Date.now() % 2 ** 31)] = process.argv.slice(2);
console.log(`${runs} runs of each property, from seed ${seed}`);
const env = { ...process.env, FUZZ_RUNS: runs, FUZZ_SEED: seed };
process.exitCode = spawnSync('vitest run fuzz', { shell: true, stdio: 'inherit', env }).status ?? 1;
