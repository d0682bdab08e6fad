import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{analysis,picture,api,cli,parser,web}/**/*.test.ts'], testTimeout: 120_000, isolate: false },
});
