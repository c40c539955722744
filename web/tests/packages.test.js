// Packages of one file, several at once, and audio that plays while it is still arriving.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertHolds } from './support/compare.js';
import { NOISE_PATH, noiseContent, noiseWav } from './support/content.js';
import { openEngine } from './support/engine.js';
import { renderNatively, scratchFolder, segueCommand } from './support/project.js';

/** @import { ServerResponse } from 'node:http' */

const LOOP = { enabled: true, begin_frame: 20_001, end_frame: 110_003 };

/**
 * Packs into a new folder, which stands for the site.
 * @param {string} content
 * @param {string} name
 * @param {string[]} options
 */
function pack(content, name, ...options) {
    const site = scratchFolder();
    segueCommand(['pack', content, '-o', join(site, name), '--cache', join(site, 'cache'), ...options]);
    return site;
}

/**
 * A host that sends no byte between two offsets of any file, until it is told to.
 * @param {number} begin
 * @param {number} end
 */
function withholding(begin, end) {
    let release = () => {};
    const released = new Promise((resolve) => (release = () => resolve(undefined)));
    /** @type {(response: ServerResponse, part: Buffer, first: number) => Promise<void>} */
    const send = async (response, part, first) => {
        const free = first >= end ? part.length : Math.max(begin - first, 0);
        response.write(part.subarray(0, free));
        await (free < part.length && released);
        response.end(part.subarray(free));
    };
    return { send, release };
}

test('an Opus package of one file loops as it does natively', async (context) => {
    const site = pack(noiseContent(120_000, { music: { loop: LOOP } }), 'game.segue', '--encode', 'opus');
    const { segue, render } = await openEngine(context, site, { packages: ['game.segue?v=1'] });
    await segue.load();
    await segue.requestMusic('music/noise');
    assertHolds(await render(4), renderNatively(join(site, 'game.segue'), ['0s music music/noise', '3.5s end']));
});

for (const { name, options, ranges, withheld } of [
    { name: 'game.segue', options: ['--encode', 'vorbis:10'], ranges: true, withheld: [200_000, 280_000] },
    { name: 'game', options: ['--encode', 'opus:510'], ranges: true, withheld: [200_000, 280_000] },
    { name: 'game.segue', options: [], ranges: false, withheld: [500_000, Infinity] },
]) {
    test(`${name} ${options.join(' ')} plays before it has all arrived, and on when it has`, async (context) => {
        const site = pack(noiseContent(16 * 44100, { music: {} }), name, ...options);
        const { send, release } = withholding(withheld[0], withheld[1]);
        const { segue, events, render } = await openEngine(context, site, { packages: [name], host: { send, ranges } });
        await segue.load();
        await segue.requestMusic('music/noise');
        const early = await render(1);
        release();
        const heard = Float32Array.from([...early, ...(await render(9))]);
        assert.ok(assertHolds(heard, renderNatively(join(site, name), ['0s music music/noise', '9s end'])) < 24_000);
        assert.ok(!events.some(({ event }) => event === 'starved'));
    });
}

test('a play from the middle needs only that part, also when a request breaks off', async (context) => {
    const content = noiseContent(30 * 44100, { sound: { load: 'streamed' } });
    const { send } = withholding(200_000, 1_500_000);
    let failures = 0;
    /** @type {typeof send} */
    const unsteady = async (response, part, first) =>
        first > 1_500_000 && failures++ === 0 ? void response.destroy() : send(response, part, first);
    const { segue, render } = await openEngine(context, content, { host: { send: unsteady } });
    await segue.load();
    await segue.play('sound/noise', { fromFrame: 20 * 44100 });
    assertHolds(await render(1.5), renderNatively(content, [`0s play sound/noise from=${20 * 44100}f`, '1s end']));
    assert.ok(failures > 1);
});

test('a later package overrides, from the start or once it is added', async (context) => {
    const site = pack(noiseContent(20_000, { sound: {} }), 'game.segue');
    const mod = noiseContent(20_000, {});
    writeFileSync(join(mod, NOISE_PATH), noiseWav(20_000, 3));
    cpSync(mod, join(site, 'mod'), { recursive: true, filter: (path) => !path.endsWith('profile.json') });
    const modded = noiseContent(20_000, { sound: {} });
    cpSync(join(mod, NOISE_PATH), join(modded, NOISE_PATH));
    for (const packages of [['game.segue', 'mod'], ['game.segue']]) {
        const { url, segue, engine, render } = await openEngine(context, site, { packages });
        await segue.load();
        if (packages.length === 1) {
            const missing = { status: 'fetch_failed', message: /none.*404/ };
            await assert.rejects(engine.addPackage(`${url}none.segue`), missing);
            await engine.addPackage(`${url}mod/`);
            await engine.reload(false);
        }
        await segue.play('sound/noise');
        assertHolds(await render(1), renderNatively(modded, ['0s play sound/noise', '0.5s end']));
    }
});

test('a package that is cut off or damaged is refused with its cause', async (context) => {
    const site = pack(noiseContent(20_000, { sound: {} }), 'game.segue');
    const whole = readFileSync(join(site, 'game.segue'));
    writeFileSync(join(site, 'cut.segue'), whole.subarray(0, -1));
    writeFileSync(join(site, 'damaged.segue'), whole.fill(0, 20_000, 20_010));
    const load = async (/** @type {string} */ name) =>
        (await openEngine(context, site, { packages: [name] })).segue.load();
    await assert.rejects(load('cut.segue'), { status: 'bad_content', message: /cut\.segue.*is cut off/ });
    await assert.rejects(load('damaged.segue'), { status: 'bad_content', message: /fails its checksum/ });
});
