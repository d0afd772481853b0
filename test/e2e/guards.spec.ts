import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { requests } from '../../src/shared/api';
import { plantedTracker } from '../support/planted';
import { expectBug, saveMinutes, test } from './fixtures';

test('the page can open web links outside, and can reach, load or become nothing else', async ({ launch, home }) => {
  let visits = 0;
  const server = createServer((_request, response) => response.end(String(++visits))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = `http://127.0.0.1:${server.address().port}/`;
  const { app, page, errors } = await launch();
  await page.getByRole('main').waitFor();
  await app.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (url) => void globalThis.opened.push(url);
  });
  const results = await page.evaluate(
    async ([web, file]) => {
      for (const url of [file, 'javascript:window.ran=1', 'mailto:a@example.org', 'whofix://app/', web])
        window.open(url);
      document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = 1' }));
      document.body.append(Object.assign(document.createElement('img'), { src: web }));
      const reached = await Promise.allSettled([web, file].map((url) => fetch(url, { mode: 'no-cors' })));
      location.href = web;
      await new Promise((resolve) => setTimeout(resolve, 500));
      return [window.ran, location.href, ...reached.map(({ status }) => status)];
    },
    [address, `file://${home}/`],
  );
  expect(results).toEqual([undefined, 'whofix://app/', 'rejected', 'rejected']);
  expect(await app.evaluate(({ BrowserWindow }) => [globalThis.opened, BrowserWindow.getAllWindows().length])).toEqual([
    [address],
    1,
  ]);
  expect(visits).toBe(0);
  expect(errors.splice(0).join()).toContain('Content Security Policy');
  server.close();
});

test('every call over IPC is validated, and only the one window may make any', async ({ launch }) => {
  const { app, page } = await launch();
  await page.getByRole('main').waitFor();
  const replies = await page.evaluate(
    (methods) => Promise.all(methods.map((method) => window.whofix.call(method, 7).then(JSON.parse))),
    Object.keys(requests),
  );
  for (const reply of replies) expect(reply).toMatchObject({ ok: false, error: expect.stringContaining('not valid') });
  const fromAnother = await app.evaluate(async ({ BrowserWindow, app: own }) => {
    const other = new BrowserWindow({
      show: false,
      webPreferences: { preload: `${own.getAppPath()}/out/preload/index.cjs` },
    });
    await other.loadURL('whofix://app/compute.html');
    return other.webContents.executeJavaScript('whofix.call("status", {}).catch(String)');
  });
  expect(fromAnother).toContain('Refused');
});

test('a whole meeting makes no network request', async ({ meeting, home }) => {
  const image = '\n\n![shot](https://example.org/a.png)';
  const linking = plantedTracker().map((bug) => ({
    ...bug,
    comments: bug.comments.map((each) => ({ ...each, text: each.text + image })),
  }));
  const { app, page, queue } = await meeting(linking, { args: [`--log-net-log=${home}/net.json`] });
  await page.keyboard.type('11u');
  await expectBug(page, queue[3]);
  await expect(page.getByRole('article').getByRole('link', { name: /shot/ })).toBeVisible();
  await page.keyboard.press('Control+e');
  expect(await saveMinutes(app, page, home)).toContain('3 decisions.');
  await app.close();

  const { constants, events } = JSON.parse(readFileSync(`${home}/net.json`, 'utf8'));
  const outward = ['URL_REQUEST_START_JOB', 'HOST_RESOLVER_MANAGER_REQUEST', 'TCP_CONNECT'].map(
    (name) => constants.logEventTypes[name],
  );
  expect(outward).not.toContain(undefined);
  expect(events.filter(({ type }) => outward.includes(type))).toEqual([]);
});
