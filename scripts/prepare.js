// Builds the package when npm installs or packs it. Plain JavaScript, since `tsx` may not be installed yet.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm passes its own flags down, so this must say that it is not global.
const INSTALL_TOOLS = 'npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit --no-fund';

// A global install from a git URL, which is how pre-commit 4.7 installs a hook, leaves out the build tools.
if (!existsSync('node_modules/vite')) execSync(INSTALL_TOOLS, { stdio: 'inherit' });
execSync('npm run build', { stdio: 'inherit' });
