// The build runs the command once through this entry, which keeps the code that V8 compiled for it.
import { runCommand, writeCodeCaches } from './chunks.js';

process.on('exit', writeCodeCaches);
runCommand();
