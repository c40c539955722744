// The engine, in the worklet. The page's calls arrive here between blocks; segue.js describes each of them.

import { DecodedFile } from './decoded-file.js';
import { SegueError } from './error.js';
import { Wasm, fileOfBytes } from './wasm.js';

/** @import { Caller } from './calls.js' */
/** @import { Decoders, Files } from './decoders.js' */
/** @import { EngineEvent, MusicInfo, MusicOptions, PlayOptions, Vector, VoiceOptions } from './segue.js' */
/** @import { Argument } from './wasm.js' */

const BLOCK_FRAMES = 128;
/** An update that loads can take longer than a block lasts, so they are spread out to leave time for rendering. */
const FRAMES_BETWEEN_LOADING_UPDATES = 8 * BLOCK_FRAMES;
const CURRENT_MUSIC = 0n;
const BOUNDARIES = ['now', 'beat', 'bar', 'loop'];
/** A play that is refused for any other cause is the game's mistake. */
const EVERYDAY_REFUSALS = ['cooldown', 'active', 'paused', 'voices_full', 'group_full', 'queue_full'];

/** @param {Vector} vector */
function vec3([x, y, z]) {
    return Float32Array.of(x, y, z);
}

export class Engine {
    #wasm;
    #decoders;
    #report;
    /** @type {Files} */
    #files = new Map();
    #engine = 0;
    #result;
    #samples;
    #output = 'waiting';
    #loadsUnderWay = 0;
    #framesRendered = 0;
    /** The audio context's frame on which the engine's frame 0 came out of the limiter. */
    #origin = 0;
    #limiterLatency = 0;

    /**
     * @param {ArrayBuffer} code
     * @param {Caller<Decoders>} decoders
     * @param {(event: EngineEvent) => void} report
     */
    constructor(code, decoders, report) {
        this.#decoders = decoders;
        this.#report = report;
        this.#wasm = new Wasm(
            code,
            (path) => this.#openFile(path),
            () => this.#output === 'waiting',
        );
        this.#result = this.#wasm.allocate(BigUint64Array.BYTES_PER_ELEMENT);
        this.#samples = this.#wasm.allocate(2 * BLOCK_FRAMES * Float32Array.BYTES_PER_ELEMENT);
    }

    /** @param {number} latency Seconds from the worklet to the speaker. */
    async open(latency) {
        this.#files = await this.#decoders.call('fetchSetup');
        const status = this.#statusName(this.#wasm.call('web_open', sampleRate, latency * sampleRate, this.#result));
        const cause = this.#wasm.takeReply();
        if (status !== 'ok') {
            throw new SegueError(status, cause);
        }
        this.#engine = new DataView(this.#wasm.buffer).getUint32(this.#result, true);
        this.#limiterLatency = this.#wasm.call('web_limiter_latency', this.#engine);
    }

    /** @param {Float32Array[]} output One block, for the left and the right. */
    render([left, right]) {
        if (this.#engine === 0) {
            return;
        }
        this.#origin = currentFrame - this.#framesRendered + this.#limiterLatency;
        if (this.#loadsUnderWay === 0 || this.#framesRendered % FRAMES_BETWEEN_LOADING_UPDATES === 0) {
            this.#update();
        }
        this.#wasm.call('segue_render', this.#engine, this.#samples, BLOCK_FRAMES);
        this.#framesRendered += BLOCK_FRAMES;
        const samples = new Float32Array(this.#wasm.buffer, this.#samples, 2 * BLOCK_FRAMES);
        for (let frame = 0; frame < BLOCK_FRAMES; frame++) {
            left[frame] = samples[2 * frame];
            right[frame] = samples[2 * frame + 1];
        }
    }

    /**
     * Whenever nothing can be heard the engine is suspended, so that no backlog builds up.
     * @param {'waiting' | 'running' | 'suspended'} state
     */
    setOutput(state) {
        this.#output = state;
        this.#call(state === 'running' ? 'segue_wake' : 'segue_suspend');
    }

    /** @param {string[] | undefined} ids */
    async load(ids) {
        const files = await this.#decoders.call('fetchResources', ids);
        files.forEach((file, path) => this.#files.set(path, file));
        this.#call('segue_load', ids, ids?.length, this.#result);
        const lease = this.#handle();
        this.#loadsUnderWay++;
        try {
            while (this.#attempt(['not_ready'], 'segue_poll_lease', lease, undefined) === false) {
                await this.#decoders.call('pause');
                // No blocks are asked for until the user has clicked, and loading must not wait for that.
                if (this.#output !== 'running') {
                    this.#update();
                }
            }
        } catch (error) {
            this.release(lease);
            throw error;
        } finally {
            this.#loadsUnderWay--;
        }
        return lease;
    }

    /** @param {bigint} lease */
    release(lease) {
        this.#call('segue_release_lease', lease);
    }

    /**
     * @param {string} id
     * @param {PlayOptions} options
     */
    play(id, { gain = 1, rate = 1, pan = 0, position, seed, on = 'now' }) {
        const seeds = seed === undefined ? undefined : BigUint64Array.of(BigInt(seed));
        const options = [gain, rate, pan, position && vec3(position), seeds, BOUNDARIES.indexOf(on)];
        return this.#attempt(EVERYDAY_REFUSALS, 'web_play', id, ...options, this.#result) ? this.#handle() : null;
    }

    /**
     * @param {bigint} voice
     * @param {VoiceOptions} options
     */
    setVoice(voice, { gain, rate, pan, position }) {
        return Object.entries({ gain, rate, pan, position: position && vec3(position) })
            .filter(([, value]) => value !== undefined)
            .every(([name, value]) => this.#attempt(['stale'], `segue_set_voice_${name}`, voice, value));
    }

    /**
     * @param {bigint} voice
     * @param {number} fade
     */
    stopVoice(voice, fade) {
        return this.#attempt(['stale'], 'segue_stop_voice', voice, fade);
    }

    /** @param {number} fade */
    stopAllVoices(fade) {
        this.#call('segue_stop_all_voices', fade);
    }

    /** @param {Vector[]} vectors */
    setListener(...vectors) {
        this.#call('segue_set_listener', ...vectors.map(vec3));
    }

    /**
     * @param {string} bus
     * @param {number} volume
     */
    setVolume(bus, volume) {
        this.#call('segue_set_volume', bus, volume);
    }

    /**
     * @param {string} id
     * @param {MusicOptions} options
     */
    requestMusic(id, { force = false, fade = 0 }) {
        this.#call('web_request_music', id, force, fade);
    }

    /**
     * @param {'stop' | 'pause' | 'resume'} action
     * @param {number} fade
     */
    controlMusic(action, fade) {
        this.#call(`segue_${action}_music`, fade);
    }

    /** @param {string} state */
    setMusicState(state) {
        this.#call('segue_set_music_state', CURRENT_MUSIC, state);
    }

    /** @param {number} intensity */
    setMusicIntensity(intensity) {
        this.#call('segue_set_music_intensity', CURRENT_MUSIC, intensity);
    }

    /** @param {string} stinger */
    playMusicStinger(stinger) {
        this.#call('segue_play_music_stinger', CURRENT_MUSIC, stinger);
    }

    /** @returns {MusicInfo} */
    musicInfo() {
        this.#call('web_music_info');
        return JSON.parse(this.#wasm.takeReply());
    }

    describe() {
        this.#call('web_describe');
        return this.#wasm.takeReply();
    }

    #update() {
        this.#wasm.call('segue_update', this.#engine, 0n);
        while (this.#wasm.call('web_poll_event', this.#engine)) {
            const event = JSON.parse(this.#wasm.takeReply());
            this.#report({ ...event, time: (this.#origin + event.frame) / sampleRate });
        }
    }

    /** @param {string} path */
    #openFile(path) {
        const file = this.#files.get(path);
        if (!file) {
            throw new Error('it has not been fetched: load its resource first');
        }
        return file instanceof Uint8Array ? fileOfBytes(file) : new DecodedFile(path, file, this.#decoders);
    }

    /**
     * Calls the engine. Gives false for a status that is `tolerated`, and throws for any other failure.
     * @param {string[]} tolerated
     * @param {string} name
     * @param {Argument[]} args
     */
    #attempt(tolerated, name, ...args) {
        const status = this.#statusName(this.#wasm.call(name, this.#engine, ...args));
        if (status !== 'ok' && !tolerated.includes(status)) {
            throw new SegueError(status, this.#wasm.text(this.#wasm.call('segue_last_error', this.#engine)));
        }
        return status === 'ok';
    }

    /**
     * @param {string} name
     * @param {Argument[]} args
     */
    #call(name, ...args) {
        this.#attempt([], name, ...args);
    }

    /** @param {number} status */
    #statusName(status) {
        return this.#wasm.text(this.#wasm.call('segue_status_name', status));
    }

    #handle() {
        return new DataView(this.#wasm.buffer).getBigUint64(this.#result, true);
    }
}
