// Keeps an audio context in step with the page: it starts on the user's first click, and rests while the page is hidden.

/** Time for the engine to fade out. Stopping a context drops what is still on its way to the speaker. */
const SETTLE_SECONDS = 1;

export class Output {
    #context;
    #changed;
    #held = false;
    #listeners = new AbortController();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #settling;

    /**
     * @param {AudioContext} context
     * @param {() => void} changed Called whenever `state` may have changed.
     */
    constructor(context, changed) {
        this.#context = context;
        this.#changed = changed;
        const options = { signal: this.#listeners.signal, capture: true };
        context.addEventListener('statechange', changed, options);
        document.addEventListener('visibilitychange', () => this.#follow(), options);
        for (const gesture of ['pointerup', 'click', 'keydown']) {
            document.addEventListener(gesture, () => this.state === 'waiting' && this.#follow(), options);
        }
    }

    /** @returns {'waiting' | 'running' | 'suspended'} */
    get state() {
        if (this.#held || document.hidden) {
            return 'suspended';
        }
        return this.#context.state === 'running' ? 'running' : 'waiting';
    }

    /** @param {boolean} held Whether to stay suspended even while the page is seen. */
    hold(held) {
        this.#held = held;
        this.#follow();
    }

    close() {
        clearTimeout(this.#settling);
        this.#listeners.abort();
        return this.#context.close();
    }

    #follow() {
        if (this.#listeners.signal.aborted) {
            return;
        }
        clearTimeout(this.#settling);
        if (this.state === 'suspended') {
            const { baseLatency, outputLatency = 0 } = this.#context;
            const seconds = SETTLE_SECONDS + baseLatency + outputLatency;
            this.#settling = setTimeout(() => this.#context.suspend(), 1000 * seconds);
        } else {
            // Where the browser refuses, the state stays `waiting` and the next click tries again.
            this.#context.resume().catch(() => {});
        }
        this.#changed();
    }
}
