// Opens a project as a later Whofix would, with a migration that takes long enough to be killed in.
import { MIGRATIONS } from '../../src/main/store/migrations';
import { openProjectFile } from '../../src/main/store/project-file';

export const LATER_MIGRATIONS = [
  ...MIGRATIONS,
  `update bug set labels = 'migrated';
  create table padding as with recursive n (i) as (select 1 union all select i + 1 from n limit 300000) select hex(zeroblob(30)) from n;`,
];

if (process.argv[2]?.endsWith('.whofix')) {
  console.log('Starting');
  openProjectFile(process.argv[2], { mayCreate: false, migrations: LATER_MIGRATIONS }).close();
}
