#!/usr/bin/env node
import { runCommand } from './chunks.js';

runCommand();
