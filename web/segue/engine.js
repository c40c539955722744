// The engine, in the worklet. The page's calls arrive here between blocks.

import { DecodedFile, codecImports } from './decoded-file.js';
import { SegueError } from './error.js';
import { OpenFiles, fileOfBytes } from './files.js';
import { CONFIG } from './generated/tables.js';
import { invoke, startsLoad } from './invoke.js';
import { Marshal } from './marshal.js';
import { stringsOf } from './package.js';
import { toRaw } from './scalars.js';
import { Wasm } from './wasm.js';

/** @import { Caller } from './calls.js' */
/** @import { Decoders, Files } from './decoders.js' */
/** @import { Setter } from './files.js' */
/** @import { Config, EngineEvent, Lease } from './segue.js' */

/** The engine is updated before each stretch of this many frames, however long the browser's blocks are. */
const STEP_FRAMES = 128;
const MOST_CHANNELS = 8;
/** An update that loads can take longer than a step lasts, so they are spread out to leave time for rendering. */
const FRAMES_BETWEEN_LOADING_UPDATES = 8 * STEP_FRAMES;

/** @type {(level: string, channel: string, line: string) => void} */
function log(level, _channel, line) {
    console[level === 'error' ? 'error' : level === 'warning' ? 'warn' : 'info'](line);
}

export class Engine {
    /** @type {Wasm} */
    #wasm;
    /** For what lasts as long as the engine. */
    #marshal;
    #decoders;
    #report;
    /** @type {Files} */
    #fetched = new Map();
    #setup = ['catalog.json', 'profile.json'];
    /** @type {OpenFiles} */
    #files;
    #supplied = { segue_engine: 0, segue_files: 0 };
    #samples;
    #event;
    #output = 'waiting';
    #tick = 0n;
    #loadsUnderWay = 0;
    #framesRendered = 0;
    #blockFrames = STEP_FRAMES;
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
            codecImports(() => ({ wasm: this.#wasm, files: this.#files })),
        );
        this.#marshal = new Marshal(this.#wasm);
        this.#files = new OpenFiles(this.#wasm);
        this.#samples = this.#marshal.make('float', MOST_CHANNELS * STEP_FRAMES);
        this.#event = this.#marshal.make('segue_event');
    }

    /**
     * @param {number} latency Seconds from the worklet to the speaker.
     * @param {Config} options Whatever is no part of the config is passed over.
     */
    async open(latency, options = {}) {
        this.#setup = options.profile ? ['catalog.json'] : this.#setup;
        this.#fetched = await this.#decoders.call('fetchSetup', this.#setup);
        // The browser calls the worklet of its own accord, so there is nothing to start or stop.
        const output = {
            /** @type {(engine: number, rate: number, setStream: Setter, setLatency: Setter) => string} */
            open: (_engine, _rate, _setStream, setLatency) => {
                setLatency(Math.round(latency * sampleRate));
                return 'ok';
            },
            state: () => (this.#output === 'waiting' ? 'waiting' : 'ready'),
            close: () => {},
        };
        const chosen = Object.fromEntries(Object.entries(options).filter(([name]) => CONFIG.includes(name)));
        const config = { ...chosen, output, work: 'in_update', rate: sampleRate, logToStderr: false, log };
        const supplied = { segue_files: this.#files.serve((path) => this.#openContent(path)) };
        const engine = invoke(this.#wasm, 'segue_open', [config], supplied, true);

        // The only other files that an engine takes are those of a track table, which names a CD track "cd:NN:PATH".
        const tracks = this.#files.serve((path) => this.#openAudio(path.replace(/^cd:\d+:/, '')));
        this.#supplied = { segue_engine: engine, segue_files: tracks };
        this.#limiterLatency = this.#call('segue_get_stats').limiterLatency;
    }

    /** @param {Float32Array[]} output One block of any length, for each of the engine's channels. */
    render(output) {
        const [{ length }] = output;
        const engine = this.#supplied.segue_engine;
        this.#blockFrames = length;
        if (engine === 0) {
            return;
        }
        this.#origin = currentFrame - this.#framesRendered + this.#limiterLatency;
        for (let done = 0; done < length;) {
            const period = this.#loadsUnderWay > 0 ? FRAMES_BETWEEN_LOADING_UPDATES : STEP_FRAMES;
            if (this.#framesRendered % period === 0) {
                this.#update();
            }
            const frames = Math.min(length - done, STEP_FRAMES - (this.#framesRendered % STEP_FRAMES));
            this.#wasm.exports.segue_render(engine, this.#samples, frames);
            const samples = new Float32Array(this.#wasm.buffer, this.#samples, output.length * frames);
            for (let channel = 0; channel < output.length; channel++) {
                for (let frame = 0; frame < frames; frame++) {
                    output[channel][done + frame] = samples[output.length * frame + channel];
                }
            }
            done += frames;
            this.#framesRendered += frames;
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

    /**
     * Makes a call of the C API. One that starts a load answers when that is ready.
     * @param {string} name
     * @param {unknown[]} args
     */
    invoke(name, ...args) {
        return startsLoad(name) ? this.#load(name, args) : this.#call(name, ...args);
    }

    /** @param {number | bigint} tick */
    update(tick) {
        this.#tick = BigInt(toRaw('uint64_t', tick, 'tick'));
        try {
            this.#call('segue_update', this.#tick);
        } finally {
            this.#reportEvents();
        }
    }

    /** @param {string} address */
    addPackage(address) {
        return this.#decoders.call('addPackage', address);
    }

    async reload(pastCache = true) {
        this.#keep(await this.#decoders.call('fetchAgain', this.#setup, pastCache));
        this.#call('segue_release_lease', await this.#finish(this.#call('segue_reload')));
    }

    /**
     * The C call would wait for the definition, which a worklet cannot.
     * @param {string} text
     * @returns {Promise<'ok' | 'changed'>}
     */
    async restoreMusic(text) {
        try {
            return this.#call('segue_restore_music', text);
        } catch (error) {
            if (!(error instanceof SegueError) || !['not_loaded', 'not_ready'].includes(error.status)) {
                throw error;
            }
        }
        const lease = await this.#load('segue_load', [[JSON.parse(text).music]]);
        try {
            return this.#call('segue_restore_music', text);
        } finally {
            this.#call('segue_release_lease', lease);
        }
    }

    /**
     * Fetches each resource that the arguments name, or with no arguments all, before the call is made.
     * @param {string} name
     * @param {unknown[]} args
     */
    async #load(name, args) {
        const ids = args.some((each) => each !== undefined && each !== null) ? stringsOf(args) : undefined;
        this.#keep(await this.#decoders.call('fetchResources', ids));
        return this.#finish(this.#call(name, ...args));
    }

    /** @param {Lease} lease Released if it fails. */
    async #finish(lease) {
        this.#loadsUnderWay++;
        try {
            while (this.#call('segue_poll_lease', lease).status !== 'ok') {
                await this.#decoders.call('pause');
                // No blocks are asked for until the user has clicked, and loading must not wait for that.
                if (this.#output !== 'running') {
                    this.#update();
                }
            }
            return lease;
        } catch (error) {
            this.#call('segue_release_lease', lease);
            throw error;
        } finally {
            this.#loadsUnderWay--;
        }
    }

    /** @param {Files} files */
    #keep(files) {
        files.forEach((file, path) => this.#fetched.set(path, file));
    }

    /** This runs for every step, so it calls the module directly. */
    #update() {
        this.#wasm.exports.segue_update(this.#supplied.segue_engine, this.#tick);
        this.#reportEvents();
    }

    #reportEvents() {
        while (this.#wasm.exports.segue_poll_event(this.#supplied.segue_engine, this.#event)) {
            const fields = this.#marshal.read('segue_event', this.#event);
            const line = JSON.parse(this.#call('segue_describe_event', fields));
            // JSON's numbers cannot hold 64 bits.
            const exact = Object.entries(fields).filter(
                ([name, value]) => typeof value === 'bigint' && name !== 'music',
            );
            const { music: musicHandle, ...rest } = fields;
            const time = (this.#origin + fields.frame) / sampleRate;
            this.#report({ ...rest, ...line, ...Object.fromEntries(exact), musicHandle, time });
        }
    }

    /** @param {string} path */
    #openContent(path) {
        const file = this.#fetched.get(path);
        if (!file) {
            throw new SegueError('not_loaded', 'it has not been fetched: load its resource first');
        }
        return file instanceof Uint8Array ? fileOfBytes(file) : this.#openAudio(path);
    }

    /** @param {string} path */
    #openAudio(path) {
        const file = this.#fetched.get(path);
        const source = file instanceof Uint8Array ? undefined : file;
        return new DecodedFile(path, source, this.#decoders, this.#blockFrames / sampleRate);
    }

    /**
     * @param {string} name
     * @param {unknown[]} args
     */
    #call(name, ...args) {
        return invoke(this.#wasm, name, args, this.#supplied);
    }
}
