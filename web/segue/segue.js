// Segue for a web page. This is the only file of the folder that a page imports.

import { Caller } from './calls.js';
import { download } from './download.js';
import { SegueError, messageOf } from './error.js';
import { Output } from './output.js';

/** @import { Engine } from './engine.js' */

export { SegueError };

/** @typedef {'waiting' | 'running' | 'suspended' | 'failed' | 'closed'} State `waiting` is for the user's click. */
/** @typedef {bigint} Voice One play of a sound. */
/** @typedef {bigint} Lease Keeps what was loaded in memory. */
/** @typedef {readonly [x: number, y: number, z: number]} Vector */

/**
 * @typedef {object} VoiceOptions
 * @property {number} [gain] 0 to 16, times the definition's.
 * @property {number} [rate] Times the definition's.
 * @property {number} [pan] -1 to 1, for a sound that is not spatial.
 * @property {Vector} [position] For one that is.
 */

/** @typedef {VoiceOptions & {seed?: number | bigint, on?: 'now' | 'beat' | 'bar' | 'loop'}} PlayOptions */
/** @typedef {{force?: boolean, fade?: number}} MusicOptions */

/**
 * @typedef {object} MusicInfo
 * @property {string | null} id
 * @property {string | null} queued
 * @property {boolean} paused
 * @property {string | null} state This and the rest are for cues.
 * @property {string | null} section
 * @property {string | null} nextSection Where a pending transition leads.
 * @property {number} intensity
 * @property {number} bar In the section, from 1.
 * @property {number} beat In the bar, from 1.
 * @property {number} fraction Of the beat.
 */

/**
 * An event of the engine's trace. `frame` is its render frame, and `time` the same moment on the clock of
 * {@link Segue.time}.
 * @typedef {{event: string, frame: number, time: number}} EngineEvent
 */

/**
 * @typedef {object} Events
 * @property {State} state
 * @property {SegueError} error Why the state became `failed`.
 * @property {EngineEvent & {sound: string, result: string}} play
 * @property {EngineEvent & {sound: string, reason: string}} voice_end
 * @property {EngineEvent & {result: string, message?: string}} music_request
 * @property {EngineEvent & {music: string}} music_start
 * @property {EngineEvent & {music: string, reason: string, message?: string}} music_end
 * @property {EngineEvent & {section: string}} section
 * @property {EngineEvent & {index: number, bar: number, beat: number}} beat
 * @property {EngineEvent & {reason: string}} deferred
 * @property {EngineEvent & {stinger: string, result: string}} stinger
 * @property {EngineEvent & {music: string}} starved
 * @property {EngineEvent & {music: string}} recovered
 */

/** One engine. Calls take effect in the order in which they are made, and fail with a {@link SegueError}. */
export class Segue {
    /** @type {State} */
    #state = 'waiting';
    #events = new EventTarget();
    #output;
    #worker;
    /** @type {Caller<Engine>} */
    #engine;

    /**
     * Opens a package, or a content folder. It need not wait for the user's click, and neither need loading.
     * @param {string | URL} url
     * @param {AudioContextOptions} options
     */
    static async open(url, options = {}) {
        const folder = new URL(url, document.baseURI);
        const code = await download(new URL('segue.wasm', import.meta.url));
        const context = new AudioContext({ sampleRate: 48000, ...options });
        try {
            if (!context.audioWorklet) {
                throw new Error('a page needs HTTPS, or localhost, for one');
            }
            await context.audioWorklet.addModule(new URL('worklet.js', import.meta.url));
        } catch (error) {
            await context.close();
            throw new SegueError('worklet_failed', `The audio worklet did not start: ${messageOf(error)}`);
        }
        const segue = new Segue(context, code, folder);
        try {
            await segue.#engine.call('open', context.baseLatency);
        } catch (error) {
            await segue.close();
            throw error;
        }
        segue.#output.hold(false);
        return segue;
    }

    /**
     * @private
     * @param {AudioContext} context
     * @param {ArrayBuffer} code
     * @param {URL} folder
     */
    constructor(context, code, folder) {
        const calls = new MessageChannel();
        const pieces = new MessageChannel();
        this.#engine = new Caller(calls.port1);
        this.#output = new Output(context, () => this.#followOutput());

        this.#worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
        this.#worker.onerror = ({ message }) => this.#fail('decoding worker', message ?? 'it could not be loaded');
        this.#worker.postMessage({ code, url: folder.href }, [pieces.port1]);

        /** The mix, already connected to the speakers. @readonly */
        this.node = new AudioWorkletNode(context, 'segue', { numberOfInputs: 0, outputChannelCount: [2] });
        this.node.onprocessorerror = ({ message }) => this.#fail('audio worklet', message);
        this.node.port.onmessage = ({ data: { event, failure } }) =>
            event ? this.#emit(event.event, event) : this.#fail('audio worklet', failure);
        this.node.port.postMessage(code, [calls.port2, pieces.port2]);
        this.node.connect(context.destination);
    }

    get state() {
        return this.#state;
    }

    /** The moment that is being heard now, in seconds. Events arrive before theirs. */
    get time() {
        return /** @type {AudioContext} */ (this.node.context).getOutputTimestamp().contextTime ?? 0;
    }

    /**
     * Listens for an event, until the function that comes back is called.
     * @template {keyof Events} Name
     * @param {Name} name
     * @param {(event: Events[Name]) => void} listener
     */
    on(name, listener) {
        const listening = new AbortController();
        const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
        this.#events.addEventListener(name, relay, { signal: listening.signal });
        return () => listening.abort();
    }

    /**
     * Fetches and loads sounds and music, with all that they need. They become playable together or not at all.
     * @param {string[]} [ids] Without any, every definition in the package.
     * @returns {Promise<Lease>}
     */
    load(ids) {
        return this.#engine.call('load', ids);
    }

    /** @param {Lease} lease */
    release(lease) {
        return this.#engine.call('release', lease);
    }

    /**
     * Plays a loaded sound. Gives null where a cooldown, a full group or a suspension refuses it.
     * @param {string} id
     * @param {PlayOptions} options
     * @returns {Promise<Voice | null>}
     */
    play(id, options = {}) {
        return this.#engine.call('play', id, options);
    }

    /**
     * Ramps a voice to new values. Gives false if it has ended.
     * @param {Voice} voice
     * @param {VoiceOptions} options
     */
    setVoice(voice, options) {
        return this.#engine.call('setVoice', voice, options);
    }

    /**
     * Gives false if it had ended already.
     * @param {Voice} voice
     */
    stopVoice(voice, fade = 0) {
        return this.#engine.call('stopVoice', voice, fade);
    }

    /** Stops every sound, but not the music. */
    stopAllVoices(fade = 0) {
        return this.#engine.call('stopAllVoices', fade);
    }

    /**
     * @param {Vector} position
     * @param {Vector} forward
     * @param {Vector} up
     */
    setListener(position, forward = [0, 0, -1], up = [0, 1, 0]) {
        return this.#engine.call('setListener', position, forward, up);
    }

    /**
     * @param {string} bus
     * @param {number} volume 0 to 1.
     */
    setVolume(bus, volume) {
        return this.#engine.call('setVolume', bus, volume);
    }

    /**
     * Asks for a loaded track or cue. Without `force` it queues behind the current one.
     * @param {string} id
     * @param {MusicOptions} options
     */
    requestMusic(id, options = {}) {
        return this.#engine.call('requestMusic', id, options);
    }

    stopMusic(fade = 0) {
        return this.#engine.call('controlMusic', 'stop', fade);
    }

    /** Parks the music, so that a menu can play its own. */
    pauseMusic(fade = 0) {
        return this.#engine.call('controlMusic', 'pause', fade);
    }

    /** Brings back what is parked, where it left off. */
    resumeMusic(fade = 0) {
        return this.#engine.call('controlMusic', 'resume', fade);
    }

    /** @param {string} state One of the cue's, whose section begins on the boundary that its rule names. */
    setMusicState(state) {
        return this.#engine.call('setMusicState', state);
    }

    /** @param {number} intensity 0 to 1. */
    setMusicIntensity(intensity) {
        return this.#engine.call('setMusicIntensity', intensity);
    }

    /** @param {string} stinger One of the cue's. */
    playMusicStinger(stinger) {
        return this.#engine.call('playMusicStinger', stinger);
    }

    /** What is being rendered, which is a little ahead of what is heard. */
    musicInfo() {
        return this.#engine.call('musicInfo');
    }

    /** The engine's diagnostics, for a person to read. */
    describe() {
        return this.#engine.call('describe');
    }

    /** Freezes everything in place until {@link Segue.wake}. Hiding the page does the same by itself. */
    suspend() {
        this.#output.hold(true);
    }

    wake() {
        this.#output.hold(false);
    }

    /** Stops everything and frees the engine. */
    close() {
        return this.#end('closed', new SegueError('cancelled', 'The engine has been closed.'));
    }

    #followOutput() {
        // Only an engine that is opening or has ended refuses this, and each says so in its own way.
        this.#engine.call('setOutput', this.#output.state).catch(() => {});
        this.#enter(this.#output.state);
    }

    /**
     * @param {string} part
     * @param {string} cause
     */
    #fail(part, cause) {
        const error = new SegueError('worklet_failed', `The ${part} failed: ${cause}`);
        this.#end('failed', error);
        this.#emit('error', error);
    }

    /**
     * @param {'failed' | 'closed'} state
     * @param {SegueError} error What every call fails with from now on.
     */
    async #end(state, error) {
        if (this.#state !== 'failed' && this.#state !== 'closed') {
            this.#engine.end(error);
            this.#worker.terminate();
            const closed = this.#output.close();
            this.#enter(state);
            await closed;
        }
    }

    /** @param {State} state */
    #enter(state) {
        if (state !== this.#state) {
            this.#state = state;
            this.#emit('state', state);
        }
    }

    /**
     * @param {string} name
     * @param {unknown} detail
     */
    #emit(name, detail) {
        this.#events.dispatchEvent(new CustomEvent(name, { detail }));
    }
}
