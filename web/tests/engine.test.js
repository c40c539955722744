// The worklet's engine and the Worker's decoders, joined as in a browser but rendered by the test, so nothing is late.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Caller, answerCalls } from '../segue/calls.js';
import { Decoders } from '../segue/decoders.js';
import { Engine } from '../segue/engine.js';
import { serve } from '../server.js';
import { agreement, locate } from './support/compare.js';
import { RATE, SITE, renderNatively, scratchFolder, segueCommand } from './support/project.js';

Object.assign(globalThis, { sampleRate: RATE, currentFrame: 0 });

class WatchedDecoders extends Decoders {
    framesDecoded = 0;

    /** @type {Decoders['decode']} */
    decode(file, path, first, frames) {
        this.framesDecoded += frames;
        return super.decode(file, path, first, frames);
    }
}

/**
 * @param {import('node:test').TestContext} context
 * @param {string} content
 */
async function openEngine(context, content) {
    const site = await serve(content);
    const code = Uint8Array.from(readFileSync(join(SITE, 'segue/segue.wasm'))).buffer;
    const { port1, port2 } = new MessageChannel();
    context.after(() => [port1, site].forEach((each) => each.close()));
    const decoders = new WatchedDecoders(code, site.url);
    answerCalls(port2, decoders);
    /** @type {Caller<Decoders>} */
    const caller = new Caller(port1);
    const engine = new Engine(code, caller, () => {});
    await engine.open(0);

    /** @param {number} seconds */
    async function render(seconds) {
        const block = [new Float32Array(128), new Float32Array(128)];
        const samples = new Float32Array(2 * seconds * RATE);
        for (let first = 0; first < seconds * RATE; first += 128) {
            // Calls are answered in order, so by this answer every piece that was asked for has come.
            await caller.call('close', 0);
            engine.render(block);
            block.forEach((channel, side) => channel.forEach((value, i) => (samples[2 * (first + i) + side] = value)));
        }
        return samples;
    }
    return { engine, decoders, render };
}

/**
 * A content folder with `music/noise`: mono noise at 44.1 kHz, in a file whose name needs escaping in a URL.
 * @param {number} frames
 * @param {{enabled: boolean, begin_frame: number, end_frame: number}} loop
 */
function noiseContent(frames, loop) {
    const folder = join(scratchFolder(), 'content');
    const path = 'шум #1?.wav';
    const header = Buffer.from(
        '524946460000000057415645666d7420100000000100010044ac0000885801000200100064617461ffffffff',
        'hex',
    );
    const noise = Int16Array.from({ length: frames }, (_, i) => Math.imul(i * i, 2654435761) >> 18);
    const music = { version: 1, id: 'music/noise', source: 'audio/noise', bus: 'music', priority: 6, gain: 1, loop };
    const resources = [
        { id: music.source, kind: 'audio-source', path },
        { id: music.id, kind: 'music', path: 'noise.json' },
    ];
    segueCommand(['init', folder]);
    writeFileSync(join(folder, path), Buffer.concat([header, Buffer.from(noise.buffer)]));
    writeFileSync(join(folder, 'noise.json'), JSON.stringify(music));
    writeFileSync(join(folder, 'catalog.json'), `\ufeff${JSON.stringify({ version: 1, resources })}`);
    return folder;
}

/**
 * @param {Float32Array} heard
 * @param {Float32Array} expected
 */
function assertHolds(heard, expected) {
    assert.equal(agreement(heard, locate(heard, expected, 0), expected, 0), expected.length / 2);
}

test('a resampled track loops as it does natively', async (context) => {
    const content = noiseContent(120_000, { enabled: true, begin_frame: 20_001, end_frame: 110_003 });
    const { engine, render } = await openEngine(context, content);
    await engine.load(['music/noise']);
    engine.requestMusic('music/noise', {});
    assertHolds(await render(7), renderNatively(content, ['0s music music/noise', '6s end']));
});

test('a long track is decoded only as it plays', async (context) => {
    const content = noiseContent(120 * 44100, { enabled: false, begin_frame: 0, end_frame: 0 });
    const { engine, decoders, render } = await openEngine(context, content);
    await engine.load(undefined);
    engine.requestMusic('music/noise', {});
    await render(2);
    assert.equal(engine.musicInfo().id, 'music/noise');
    assert.ok(decoders.framesDecoded > 2 * 44100 && decoders.framesDecoded < 8 * 44100, `${decoders.framesDecoded}`);
});

test('a sound is placed, pitched and varied as it is natively', async (context) => {
    const content = join(SITE, 'content');
    const { engine, render } = await openEngine(context, content);
    await engine.load(['sound/spark']);
    engine.setListener([1, 0, 0], [1, 0, 0], [0, 1, 0]);
    engine.setVolume('sfx', 0.5);
    await render(1);
    engine.play('sound/spark', { gain: 0.9, rate: 1.25, position: [3, 0, -4], seed: 7 });
    const play = '1s play sound/spark gain=0.9 rate=1.25 at=3,0,-4 seed=7';
    const scenario = ['0s listener at=1,0,0 forward=1,0,0', '0s volume sfx 0.5', play, '1.5s end'];
    assertHolds(await render(1), renderNatively(content, scenario).subarray(2 * RATE));
});

test('mistakes throw, and everyday refusals do not', async (context) => {
    const { engine, render } = await openEngine(context, join(SITE, 'content'));
    const lease = await engine.load(['sound/sting', 'sound/wisp']);
    await assert.rejects(engine.load(['sound/stung']), { status: 'not_found', message: /sound\/stung/ });
    assert.throws(() => engine.play('sound/spark', {}), { status: 'not_loaded' });
    assert.throws(() => engine.play('sound/wisp', { gain: NaN }), { status: 'bad_argument' });

    const voice = engine.play('sound/wisp', {});
    assert.ok(voice && engine.setVoice(voice, { gain: 0.5, rate: 2, position: [1, 0, 0] }));
    assert.match(engine.describe(), /sound\/wisp/);
    assert.ok(engine.stopVoice(voice, 0));
    await render(1);
    assert.equal(engine.setVoice(voice, { gain: 1 }), false);

    engine.setOutput('suspended');
    assert.equal(engine.play('sound/sting', {}), null);
    engine.release(lease);
    assert.throws(() => engine.release(lease), { status: 'stale' });
});
