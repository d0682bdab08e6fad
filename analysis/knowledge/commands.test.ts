import { expect, test } from 'vitest';
import { buildKind, namedOutputs } from './commands.js';

test.each([
  ['cp -r src lib dist', ['dist']],
  ['zip -r app.zip src', ['app.zip']],
  ['tar -czf app.tgz src', ['app.tgz']],
  ['tar -xzf app.tgz -C vendor', ['vendor']],
  ['pip install -r requirements.txt -t package', ['package']],
  ['go build -o bootstrap', ['bootstrap']],
  ['kubectl get pods -o json', []],
])('`%s` writes %j', (command, paths) => {
  expect(namedOutputs(command.split(' '))).toEqual(paths);
});

test.each([
  ['npm ci', 'packages'],
  ['npm run build', 'build'],
  ['python3 -m pip install requests', 'build'],
  ['bash build.sh', 'script'],
  ['docker run -v .:/src builder', 'script'],
  ['docker push app', undefined],
  ['echo npm ci', undefined],
])('`%s` is of the kind %s', (command, kind) => {
  expect(buildKind(command.split(' '))).toBe(kind);
});
