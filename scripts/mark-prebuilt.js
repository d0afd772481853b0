// better-sqlite3 comes built, and says so with `"gypfile": false`. npm leaves that out of the lockfile, and `npm ci`
// then runs node-gyp, which needs Python and make. npm runs this whenever it has changed the dependencies.
import { readFileSync, writeFileSync } from 'node:fs';

const lock = JSON.parse(readFileSync('package-lock.json', 'utf8'));
lock.packages['node_modules/better-sqlite3'].gypfile = false;
writeFileSync('package-lock.json', `${JSON.stringify(lock, null, 2)}\n`);
