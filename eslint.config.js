import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'e2e/**', 'testing/**'];

/** Each folder of `analysis/` imports only those before it. */
const ANALYSIS = [
  'knowledge',
  'evaluate',
  'editing',
  'predict',
  'apply-graph',
  'cycles',
  'roots',
  'compare',
  'review',
  'impact',
  'timeline',
  'refactors',
  'findings',
  'project',
  'diagnosis',
  'view',
  'formats',
  'sharing',
  'workbench',
];

// These have doors of their own, so that their libraries load only where they are needed.
const SIDE_DOORS = [
  'plan/index',
  'project/settings-file',
  'sharing/index',
  'view/map/index',
  'view/timeline/index',
  'workbench/index',
  'layout/index',
  'poster',
  'timeline/index',
  'timeline/poster',
];

const AT_TOP = ':matches(Program, ExportNamedDeclaration) > VariableDeclaration';

/** No answer may depend on what came before, so nothing here outlives a call. */
const LASTING_STATE = [
  `${AT_TOP}[kind="let"]`,
  `${AT_TOP} > VariableDeclarator > NewExpression[callee.name=/^(Weak)?(Map|Set)$/][arguments.length=0][typeArguments]`,
].map((selector) => ({ selector, message: 'Keep this on the object that it derives from, or in the host.' }));

const PROVIDER = 'aws|azuread|azurerm|google|helm|kubectl|kubernetes';
const PROVIDER_TYPE = `(${PROVIDER}|archive|cloudinit|local|null|random|tfe|time|tls)\\)?_|terraform_(data|remote_state)`;

/** A provider's name or type as a value, a pattern or a key. A message may name one, but does not start with it. */
const PROVIDER_FACTS = [
  `Literal[value=/^(${PROVIDER})$/]`,
  `Literal[value=/^(data\\.)?(${PROVIDER_TYPE})/]`,
  `TemplateElement[value.raw=/^(data\\.)?(${PROVIDER_TYPE})/]`,
  `Literal[regex.pattern=/\\b((${PROVIDER})\\b|${PROVIDER_TYPE})/]`,
  `Property > Identifier.key[name=/^(${PROVIDER_TYPE})/]`,
].map((selector) => ({ selector, message: 'What is known of a provider belongs in analysis/knowledge/.' }));

/** A folder may not import the others named, and enters the layers below it by their doors. */
function layer(folder, forbidden) {
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: `${folder}/ may not import this.` },
    {
      regex: `^(\\.\\./)+(parser|analysis|picture)/(?!(index|${SIDE_DOORS.join('|')})\\.js$|theme\\.css)`,
      message: 'Import the index.',
    },
  ];
  if (folder !== 'cli') patterns.push({ regex: '^node:', message: 'This code also runs in the browser.' });
  return { files: [`${folder}/**`], ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } };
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
    files: ['{picture,web}/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['{parser,analysis,picture,api,cli,web}/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: { 'import-x/no-cycle': ['error', { ignoreExternal: true }] },
  },
  {
    files: ['{parser,analysis,picture}/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'localStorage', 'fetch', 'process', 'Buffer'],
      'no-restricted-syntax': ['error', ...LASTING_STATE],
    },
  },
  {
    files: ['analysis/**'],
    ignores: [...TESTS, 'analysis/knowledge/**'],
    rules: { 'no-restricted-syntax': ['error', ...LASTING_STATE, ...PROVIDER_FACTS] },
  },
  layer('parser', ['analysis', 'picture', 'web', 'cli']),
  layer('analysis', ['picture', 'web', 'cli']),
  ...ANALYSIS.map((folder, index) =>
    layer(`analysis/${folder}`, [...ANALYSIS.slice(index + 1), 'picture', 'web', 'cli']),
  ),
  layer('picture', ['web', 'cli']),
  layer('web', ['cli']),
  layer('cli', ['web']),
);
