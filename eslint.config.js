import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'e2e/**', 'testing/**'];

/** A layer may not import the others named, and enters those below it by a folder's door. */
function layer(folder, forbidden, isPortable) {
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: `${folder}/ may not import this layer.` },
    { regex: '^(\\.\\./)+(parser|analysis)/(?!(sharing/)?index\\.js$)', message: 'Import the index.' },
    ...(folder === 'cli' ? [] : [{ regex: '^node:', message: 'This code also runs in the browser.' }]),
  ];
  return {
    files: [`${folder}/**`],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': [
        'error',
        ...(isPortable ? ['window', 'document', 'localStorage', 'fetch', 'process', 'Buffer'] : []),
      ],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'cases', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked, tseslint.configs.strict],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: TESTS, extends: [tseslint.configs.recommended] },
  { files: ['*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['web/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  layer('parser', ['analysis', 'web', 'cli'], true),
  layer('analysis', ['web', 'cli'], true),
  layer('web', ['cli'], false),
  layer('cli', ['web'], false),
);
