// Segue for a web page. This is the only file of the folder that a page imports.

import { Caller } from './calls.js';
import { download } from './download.js';
import { SegueError, messageOf } from './error.js';
import { Api } from './generated/api.js';
import { Output } from './output.js';

/** @import { Engine } from './engine.js' */
/** @import { Config, EventFields, EventType, Music } from './generated/api.js' */
/** @import { Tools } from './tools.js' */

export { SegueError };
export * from './generated/api.js';

/** @typedef {'waiting' | 'running' | 'suspended' | 'failed' | 'closed'} State `waiting` is for the user's click. */
/** @typedef {Pick<import('./generated/api.js').PlayOptions, 'gain' | 'rate' | 'pan' | 'position'>} VoiceOptions */

/**
 * An event as the C API has it, with the fields of its line in the trace on top. There `music` is an ID, so the play is
 * `musicHandle`. `time` is its `frame` on the clock of {@link Segue.time}.
 * @typedef {Omit<EventFields, 'music'> & {event: string, time: number, musicHandle: Music | null}} EngineEvent
 */

/**
 * @typedef {object} NamedEvents
 * @property {State} state
 * @property {SegueError} error Why the state became `failed`.
 * @property {EngineEvent & {sound: string, result: string}} play
 * @property {EngineEvent & {sound: string}} voice_end
 * @property {EngineEvent & {result: string}} music_request
 * @property {EngineEvent & {music: string}} music_start
 * @property {EngineEvent & {music: string}} music_end
 * @property {EngineEvent & {section: string}} section
 * @property {EngineEvent & {section: string, frames: number}} pickup
 * @property {EngineEvent & {section: string, frames: number}} tail
 * @property {EngineEvent & {section: string, layer: string, source: string}} take
 * @property {EngineEvent & {name: string, sound?: string, music?: string}} marker
 * @property {EngineEvent & {index: number}} beat
 * @property {EngineEvent & {stinger: string, result: string}} stinger
 * @property {EngineEvent & {music: string}} starved
 * @property {EngineEvent & {music: string}} recovered
 */

/** @typedef {Record<EventType, EngineEvent> & NamedEvents} Events */

/** @typedef {string | URL | ArrayBuffer | ArrayBufferView<ArrayBuffer> | Blob} PackageSource An address, or the bytes of a `.segue` file. */

const CHANNELS = { stereo: 2, mono: 1, '5_1': 6, '7_1': 8, headphones: 2 };

/** @param {PackageSource} source */
function placeOf(source) {
    const isBytes = source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source);
    return isBytes ? new Blob([source]) : new URL(source, document.baseURI).href;
}

/** One engine. Calls take effect in the order in which they are made, and fail with a {@link SegueError}. */
export class Segue extends Api {
    /** @type {State} */
    #state = 'waiting';
    #events = new EventTarget();
    #output;
    /** @type {Worker[]} */
    #workers = [];
    #setup;
    /** @type {string[]} Those that stand for a page's bytes, which the browser keeps until they are revoked. */
    #ownAddresses = [];
    /** @type {Caller<Tools> | undefined} */
    #tools;
    /** @type {SegueError | undefined} */
    #ended;
    /** @type {Caller<Engine>} */
    #engine;

    /**
     * Opens a package or a content folder, or several of which each overrides those before it. It need not wait for the
     * user's click, and neither need loading.
     * @param {PackageSource | PackageSource[]} url
     * @param {AudioContextOptions & {sinkId?: string | {type: 'none'}, renderSizeHint?: number | string} & Config} options
     */
    static async open(url, options = {}) {
        const sources = [url].flat();
        if (sources.length === 0) {
            throw new SegueError('bad_argument', 'The list of packages is empty.');
        }
        const places = sources.map(placeOf);
        const code = await download(new URL('./segue.wasm', import.meta.url));
        const context = new AudioContext({ sampleRate: 48000, ...options });
        try {
            if (!context.audioWorklet) {
                throw new Error('a page needs HTTPS, or localhost, for one');
            }
            await context.audioWorklet.addModule(new URL('./worklet.js', import.meta.url));
        } catch (error) {
            await context.close();
            throw new SegueError('worklet_failed', `The audio worklet did not start: ${messageOf(error)}`);
        }
        const channels = CHANNELS[options.speakers ?? 'stereo'] ?? 2;
        if (channels === CHANNELS['7_1'] && context.destination.maxChannelCount < channels) {
            await context.close();
            throw new SegueError(
                'unsupported',
                'The device has fewer than 8 channels, and browsers do not mix 7.1 down.',
            );
        }
        const segue = new Segue(context, code, places, channels);
        try {
            await segue.#engine.call('open', context.baseLatency, options);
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
     * @param {(string | Blob)[]} places
     * @param {number} channels
     */
    constructor(context, code, places, channels) {
        super(
            (name, args) => this.#engine.call('invoke', name, ...args),
            (name, args) => this.#callTools(name, args),
        );
        const calls = new MessageChannel();
        this.#setup = { code, addresses: places.map((place) => this.#addressOf(place)) };
        this.#engine = new Caller(calls.port1);
        this.#output = new Output(context, () => this.#followOutput());
        const decoders = this.#startWorker('decoding');

        /** The mix, already connected to the speakers. @readonly */
        this.node = new AudioWorkletNode(context, 'segue', { numberOfInputs: 0, outputChannelCount: [channels] });
        this.node.onprocessorerror = ({ message }) => this.#fail('audio worklet', message);
        this.node.port.onmessage = ({ data: { event, failure } }) =>
            event ? this.#emit(event.event, event) : this.#fail('audio worklet', failure);
        this.node.port.postMessage(code, [calls.port2, decoders]);
        // The browser mixes 5.1 down for a device that has fewer channels.
        context.destination.channelCount = context.destination.maxChannelCount >= channels ? Math.max(channels, 2) : 2;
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
     * Ramps a voice to new values. Gives false if it has ended.
     * @param {import('./generated/api.js').Voice | null} voice
     * @param {VoiceOptions} options
     */
    async setVoice(voice, { gain, rate, pan, position }) {
        const results = await Promise.all([
            gain === undefined || this.setVoiceGain(voice, gain),
            rate === undefined || this.setVoiceRate(voice, rate),
            pan === undefined || this.setVoicePan(voice, pan),
            position === undefined || this.setVoicePosition(voice, position),
        ]);
        return results.every(Boolean);
    }

    /**
     * Gives the game's tick, for an engine that was opened with a `tickRate`. Others need no updates from the page.
     * @param {number | bigint} tick
     */
    update(tick) {
        return this.#engine.call('update', tick);
    }

    /** Fetches the catalog, the profile and all that is loaded again. What is sounding keeps its old audio. */
    reload() {
        return this.#engine.call('reload');
    }

    /**
     * Lays one more package over the others, and reloads what it replaces.
     * @param {PackageSource} source
     */
    async addPackage(source) {
        const address = this.#addressOf(placeOf(source));
        await this.#engine.call('addPackage', address);
        this.#setup.addresses.push(address);
        await Promise.all([this.#tools?.call('addPackage', address), this.#engine.call('reload', false)]);
    }

    /** @param {string | Blob} place */
    #addressOf(place) {
        if (typeof place === 'string') {
            return place;
        }
        const address = URL.createObjectURL(place);
        this.#ownAddresses.push(address);
        return address;
    }

    /**
     * Starts saved music, after loading it if need be. `changed` means that only what still exists was restored.
     * @param {string} text From `saveMusic`.
     */
    restoreMusic(text) {
        return this.#engine.call('restoreMusic', text);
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

    /**
     * @param {'decoding' | 'tools'} job
     * @returns The port at which it answers calls.
     */
    #startWorker(job) {
        const { port1, port2 } = new MessageChannel();
        const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
        worker.onerror = ({ message }) => this.#fail(`${job} worker`, message ?? 'it could not be loaded');
        worker.postMessage({ ...this.#setup, job }, [port1]);
        this.#workers.push(worker);
        return port2;
    }

    /**
     * @param {string} name
     * @param {unknown[]} args
     */
    async #callTools(name, args) {
        if (this.#ended) {
            throw this.#ended;
        }
        this.#tools ??= new Caller(this.#startWorker('tools'));
        return this.#tools.call('invoke', name, ...args);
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
        if (!this.#ended) {
            this.#ended = error;
            this.#engine.end(error);
            this.#tools?.end(error);
            this.#workers.forEach((worker) => worker.terminate());
            this.#ownAddresses.forEach(URL.revokeObjectURL);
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
