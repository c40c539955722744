// What a page is told when something that it needs is missing or broken.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve } from '../server.js';
import { launchBrowser, openPage } from './support/browser.js';
import { SITE, until } from './support/project.js';
import { startSoundServer } from './support/sound-server.js';

/** @typedef {(file: Buffer) => Uint8Array | string} Damage */

const sound = await startSoundServer();
const browser = await launchBrowser(sound.env);
after(async () => {
    await browser.close();
    await sound.stop();
});

/** @type {Damage} */
function missing() {
    throw new Error('no such file');
}

/**
 * Opens a page of the site, with one file damaged.
 * @param {import('node:test').TestContext} context
 * @param {string} page
 * @param {string} path
 * @param {Damage} damage
 */
async function openDamaged(context, page, path, damage) {
    const read = async (/** @type {string} */ asked) => {
        const file = asked === '/blank.html' ? Buffer.from('') : await readFile(join(SITE, asked));
        return asked === `/${path}` ? damage(file) : file;
    };
    const site = await serve(SITE, { read });
    const tab = await openPage(browser, site.url + page);
    context.after(() => tab.page.close().then(site.close));
    return tab;
}

async function openAndLoad() {
    const url = './segue/segue.js';
    try {
        await (await (await import(url)).Segue.open('content')).load();
        return 'no failure';
    } catch (error) {
        const { status, message } = /** @type {import('../segue/segue.js').SegueError} */ (error);
        return `${status}: ${message}`;
    }
}

/** @type {[string, Damage, RegExp][]} */
const CASES = [
    ['segue/segue.wasm', missing, /^fetch_failed: .*segue\.wasm.*404/],
    ['segue/segue.wasm', () => '<html>', /^worklet_failed: /],
    ['segue/worklet.js', missing, /^worklet_failed: The audio worklet did not start/],
    ['segue/worker.js', missing, /^worklet_failed: The decoding worker failed/],
    ['content/catalog.json', missing, /^fetch_failed: .*catalog\.json.*404/],
    ['content/catalog.json', () => '<html>', /^bad_content: .*catalog\.json/],
    ['content/sound/spark.json', (file) => `${file}`.replace('"gain"', '"gäin"'), /^bad_content: .*spark\.json.*gäin/s],
    ['content/audio/menu.ogg', missing, /^fetch_failed: .*menu\.ogg.*404/],
    ['content/audio/menu.ogg', (file) => file.subarray(0, 9000), /^ends_early: audio\/menu\.ogg: ends early/],
    ['content/audio/wisp.ogg', (file) => file.fill(0, 9000, 9100), /^bad_audio: .*audio\/wisp\.ogg: .*damaged/],
];

for (const [path, damage, expected] of CASES) {
    test(`a ${damage === missing ? 'missing' : 'damaged'} ${path} is reported`, async (context) => {
        const { run } = await openDamaged(context, 'blank.html', path, damage);
        assert.match(await run(openAndLoad), expected);
    });
}

test('a wrong argument fails its call alone, and a closed engine fails every call', async (context) => {
    const { run } = await openDamaged(context, 'blank.html', 'nothing', missing);
    const outcomes = await run(async () => {
        const url = './segue/segue.js';
        const engine = await (await import(url)).Segue.open('content');
        const statusOf = (/** @type {Promise<unknown>} */ call) =>
            call.then(
                () => 'ok',
                (error) => error.status,
            );
        const open = [await statusOf(engine.load('sound/click')), await statusOf(engine.load(['sound/click']))];
        const interrupted = statusOf(engine.load());
        await engine.close();
        return [...open, await interrupted, await statusOf(engine.musicInfo()), engine.state];
    });
    assert.deepEqual(outcomes, ['bad_argument', 'ok', 'cancelled', 'cancelled', 'closed']);
});

test('the demo page shows a failure as text', async (context) => {
    const markup = () => '{"version": "<b>1</b>"}';
    const { run } = await openDamaged(context, '', 'content/profile.json', markup);
    await until('the failure', () => run(() => document.querySelector('#status.failed') !== null));
    assert.match(await run(() => String(document.querySelector('#status')?.textContent)), /<b>1<\/b>/);
});
