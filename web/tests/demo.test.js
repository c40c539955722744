// One visit to the demo page in Chromium, heard through a real sound server and held against the native engine.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { serve } from '../server.js';
import { launchBrowser, openPage } from './support/browser.js';
import { agreement, isSilent, locate } from './support/compare.js';
import { RATE, SITE, renderNatively, until } from './support/project.js';
import { startSoundServer } from './support/sound-server.js';

/* global segue, events */

const BEAT = 25600;
const BAR = 4 * BEAT;
const FILL = 25600 + 24000 + 22500 + 20000;
const CHASE_BEAT = 20000;
const FADED_IN = RATE / 4;
/** The longest that the engine takes to fade out or in around a suspension. */
const RAMP = RATE / 100;
const OPENING = ['0s music music/lantern fade=200ms', '0s intensity 0.5'];

async function watchPage() {
    const url = './demo/demo.js';
    Object.assign(globalThis, { segue: await (await import(url)).started, events: [] });
    for (const name of /** @type {const} */ (['beat', 'section', 'starved', 'deferred'])) {
        segue.on(name, ({ event, frame, ...rest }) => {
            const { index, section } = /** @type {{index?: number, section?: string}} */ (rest);
            events.push({ event, frame, index, section });
        });
    }
}

/**
 * Blocks the page's thread for 300 ms at a time until a section has begun.
 * @param {string} section
 */
async function blockUntil(section) {
    do {
        const end = performance.now() + 300;
        while (performance.now() < end) {
            // Nothing else runs on this thread meanwhile.
        }
        await new Promise((resolve) => setTimeout(resolve));
    } while (events.findLast(({ event }) => event === 'section')?.section !== section);
}

/**
 * A headless browser has no other tab to switch to.
 * @param {boolean} hidden
 */
function setHidden(hidden) {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
}

/** @param {Awaited<ReturnType<typeof openPage>>} tab */
async function tryTheWorld({ page, run }) {
    await run(() => void segue.on('play', ({ event, frame, name }) => events.push({ event, frame, source: name })));
    await page.locator('#wind').fill('0.5');
    for (const control of ['#cave', '#night', '#dazed', '[data-language=de]']) {
        await page.click(control);
    }
    await page.getByText('Die Nacht ist lang').waitFor({ state: 'attached' });
    return run(async () => ({
        sources: events.flatMap(({ source }) => source ?? []).join(' '),
        values: await Promise.all(['wind', 'dazed'].map(async (name) => (await segue.parameterInfo(name)).value)),
    }));
}

/**
 * @param {Awaited<ReturnType<typeof openPage>>} tab
 * @param {Awaited<ReturnType<typeof startSoundServer>>} sound
 */
async function visit({ page, run }, sound) {
    const countBeats = () => run(() => events.filter(({ event }) => event === 'beat').length);
    const waitForBeats = async (/** @type {number} */ count) => {
        const goal = (await countBeats()) + count;
        await until('beats', async () => (await countBeats()) >= goal);
    };
    await run(watchPage);
    const beforeClick = {
        capture: await sound.listen(0.5),
        ...(await run(async () => ({ state: segue.state, text: document.body.innerText }))),
    };

    await page.click('#start');
    await waitForBeats(1);
    await run(async () => void (await segue.load()));
    await page.click('[data-state=chase]');
    await run(blockUntil, 'chase');
    await waitForBeats(3);

    await run(setHidden, true);
    await until('the context to rest', () => run(() => segue.node.context.state === 'suspended'));
    const hidden = await run(async () => ({ state: segue.state, voice: await segue.play('sound/spark') }));
    await sound.listen(0.5);
    await run(setHidden, false);
    await waitForBeats(1);

    await page.click('[data-state=dawn]');
    await run(blockUntil, 'dawn');
    await waitForBeats(3);
    const shown = await page.locator('#position').innerText();
    const capture = await sound.listen(2);
    const world = await tryTheWorld({ page, run });
    return { beforeClick, hidden, shown, capture, world, events: await run(() => events) };
}

/** @type {Awaited<ReturnType<typeof visit>>} */
let seen;
/** @type {Float32Array} */
let reference;
/** @type {{fill: number, chase: number, dawn: number}} Where each section began, in frames of the cue. */
let began;

/** @param {string} name */
function firstBeatOf(name) {
    const section = seen.events.find((event) => event.section === name);
    return Number(seen.events.find(({ event, frame }) => event === 'beat' && frame === section?.frame)?.index);
}

/** @param {string[]} changes */
function renderWith(...changes) {
    return renderNatively(join(SITE, 'content'), [...OPENING, ...changes, `${began.dawn + 2 * BEAT}f end`]);
}

/** The capture as two stretches of the reference, one on each side of the suspension. */
function stretches() {
    const [first, second] = [FADED_IN, FADED_IN].map((frame) => ({ reference: frame, capture: 0, frames: 0 }));
    for (const stretch of [first, second]) {
        stretch.capture = locate(seen.capture, reference, stretch.reference);
        assert.notEqual(stretch.capture, -1, `frame ${stretch.reference} of the music is not in the capture`);
        stretch.frames = agreement(seen.capture, stretch.capture, reference, stretch.reference);
        second.reference = first.reference + first.frames + 2 * RAMP;
    }
    return [first, second];
}

before(async () => {
    const [site, sound] = await Promise.all([serve(SITE), startSoundServer()]);
    const browser = await launchBrowser(sound.env);
    try {
        seen = await visit(await openPage(browser, `${site.url}?latency=0.2`), sound);
    } finally {
        await browser.close();
        await sound.stop();
        site.close();
    }
    const fill = firstBeatOf('fill') * BEAT;
    began = { fill, chase: fill + FILL, dawn: fill + FILL + (firstBeatOf('dawn') - firstBeatOf('chase')) * CHASE_BEAT };
    reference = renderWith(`${began.fill - BEAT}f state chase`, `${began.dawn - CHASE_BEAT}f state dawn`);
});

test('the page waits for a click in silence, and says so', () => {
    assert.equal(seen.beforeClick.state, 'waiting');
    assert.match(seen.beforeClick.text, /Click to start/);
    assert.ok(isSilent(seen.beforeClick.capture));
});

test('the transition is heard on its bar, with no dropout while sounds load or the page is blocked', () => {
    const [first] = stretches();
    assert.equal(began.fill % BAR, 0);
    assert.ok(first.reference + first.frames > began.chase + BEAT, `it breaks after ${first.frames} frames`);

    const departure = FADED_IN + agreement(seen.capture, first.capture, renderWith(), FADED_IN);
    assert.ok(departure >= began.fill && departure < began.fill + 8, `the glade ends at frame ${departure}`);
    assert.equal(seen.events.filter(({ event }) => event === 'starved').length, 0);
});

test('a hidden page is silent, and goes on from its place with no backlog', () => {
    const [first, second] = stretches();
    const [silenced, woken] = [first.capture + first.frames + RAMP, second.capture - 2 * RAMP];
    assert.deepEqual(seen.hidden, { state: 'suspended', voice: null });
    assert.ok(woken - silenced > RATE / 2 && isSilent(seen.capture, silenced, woken));
    assert.equal(second.reference + second.frames, reference.length / 2);
    assert.equal((began.dawn - began.chase) % (4 * CHASE_BEAT), 0);
});

test('the page shows the section and the bar', () => {
    assert.match(seen.shown, /dawn\s+bar \d of 4/i);
});

test("the world's controls set parameters, which choose what plays", () => {
    assert.match(seen.world.sources, /wind-1 audio\/step-stone-\d audio\/(cricket|drip)-\d audio\/de\/welcome$/);
    assert.deepEqual(seen.world.values, [0.5, 1]);
});
