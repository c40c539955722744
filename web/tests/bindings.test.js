// JavaScript has the whole C API, and a new call reaches it with no work.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../bindings/description/clang.js';
import { describe } from '../../bindings/description/describe.js';
import { ABSENT, BY_HAND } from '../../bindings/javascript/exceptions.js';
import { writeJavaScript } from '../../bindings/javascript/files.js';
import { Plan } from '../../bindings/javascript/plan.js';
import { Api } from '../segue/generated/api.js';
import { Segue } from '../segue/segue.js';
import { SITE, scratchFolder } from './support/project.js';

/** @param {string} declarations */
function planWith(declarations) {
    const includes = scratchFolder();
    cpSync(join(ROOT, 'include'), includes, { recursive: true });
    writeFileSync(join(includes, 'segue/new.h'), `/* Wörter. */\n#include "segue/sound.h"\n\n${declarations}\n`);
    return new Plan(describe(includes));
}

test('every call of the headers is in JavaScript, unless a list says why not', () => {
    const module = new WebAssembly.Module(Uint8Array.from(readFileSync(join(SITE, 'segue/segue.wasm'))));
    const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
    const methods = Object.getOwnPropertyNames(Api.prototype).filter((name) => name !== 'constructor');
    const send = (/** @type {string} */ name) => /** @type {any} */ (name);
    const called = methods.map((name) => Reflect.get(Api.prototype, name).call(new Api(send, send)));

    // The headers are searched as text, so that this does not take the generator's word for what they hold.
    const folder = join(ROOT, 'include/segue');
    const calls = readdirSync(folder)
        .filter((header) => header.endsWith('.h'))
        .filter((header) => !(header in ABSENT))
        .flatMap((header) => [...readFileSync(join(folder, header), 'utf8').matchAll(/^SEGUE_API [^(]*?(\w+)\(/gm)])
        .map(([, name]) => name)
        .filter((name) => !(name in ABSENT));
    assert.deepEqual([...called, ...Object.keys(BY_HAND)].sort(), calls.sort());
    assert.deepEqual(
        calls.filter((name) => !exported.includes(name)),
        [],
    );
    for (const [, owner, method] of Object.values(BY_HAND).map((form) => form.match(/(segue)\.(\w+)\(/i) ?? [])) {
        assert.ok(!owner || method in (owner === 'Segue' ? Segue : Segue.prototype), method);
    }
});

test('a new call gets its method, its types and its layouts from its header alone', () => {
    const plan = planWith(`
typedef enum segue_echo_kind { SEGUE_ECHO_SLAP = 3, SEGUE_ECHO_LONG_HALL } segue_echo_kind;

typedef struct segue_echo {
    size_t size;
    bool wide;
    uint64_t delay_frames; /* from the start */
    segue_echo_kind kind;
    const float *taps;
    size_t tap_count;
} segue_echo;

/* Adds an echo; \`echo\` may be null. Control thread; never blocks. */
SEGUE_API segue_status segue_echo_voice(segue_engine *engine, segue_voice voice, const segue_echo *echo, double fade,
                                        float *level);`);
    const files = writeJavaScript(plan);
    const types = files['web/segue/generated/api.d.ts'];
    assert.match(files['web/segue/generated/api.js'], /echoVoice\(voice, echo, fade = 0\)/);
    assert.match(
        types,
        /echoVoice\(voice: Voice \| null, echo\?: Echo \| null, fade\?: number\): Promise<number \| null>/,
    );
    assert.match(
        types,
        /from the start \*\/\n +delayFrames\?: number \| bigint;\n +kind\?: EchoKind;\n +taps\?: Float32Array/,
    );
    assert.match(files['web/segue/generated/tables.js'], /"words":{"slap":3,"long_hall":4}/);
    assert.match(files['web/native/exports.txt'], /^_segue_echo_voice$/m);

    const echo = /** @type {import('../../bindings/description/model.js').Struct} */ (
        plan.declarations.get('segue_echo')
    );
    assert.deepEqual(echo.size, [32, 48]);
    assert.deepEqual(echo.fields.map(({ offset }) => offset?.join('/')).join(' '), '0/0 4/8 8/16 16/24 20/32 24/40');
});

test('a call that breaks the conventions is named', () => {
    assert.throws(() => planWith('/* Hums. */\nSEGUE_API void segue_hum(void);'), /segue_hum: .*its thread/);
    const feed = '/* Any thread; never blocks. */\nSEGUE_API void segue_hum(const float *samples, size_t frames);';
    assert.throws(() => planWith(feed), /segue_hum counts frames of an unknown size/);
});
