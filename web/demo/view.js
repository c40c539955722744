// Shows where the music is, and the subtitles. Events come ahead of their sound, so each waits here until its time is heard.

import { Dial } from './dial.js';

/** @import { Segue } from '../segue/segue.js' */

/** @typedef {{name: string, curve?: {intensity: number, gain: number}[]}} Layer */
/** @typedef {{numerator: number, denominator: number}} Tempo */
/**
 * @typedef {object} Section
 * @property {string} name
 * @property {{bars: number}} loop
 * @property {Layer[]} layers
 * @property {Tempo} [tempo]
 * @property {{bar: number, beat: number, tempo: Tempo}[]} [changes]
 */
/**
 * @typedef {object} Cue The part of a cue's document that is shown.
 * @property {Tempo} tempo
 * @property {{numerator: number}} meter
 * @property {Section[]} sections
 * @property {{name: string, section: string}[]} states
 */

/** @param {string} id */
export function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} key The name of a `data-` attribute. */
export function buttonsWith(key) {
    const buttons = [...document.querySelectorAll('button')].filter((button) => key in button.dataset);
    return buttons.map((button) => ({ button, value: String(button.dataset[key]) }));
}

/**
 * @param {Layer} layer
 * @param {number} intensity
 */
function gainAt({ curve = [{ intensity: 0, gain: 1 }] }, intensity) {
    const below = curve.findLast((point) => point.intensity <= intensity) ?? curve[0];
    const above = curve.find((point) => point.intensity > intensity) ?? below;
    const share = above === below ? 0 : (intensity - below.intensity) / (above.intensity - below.intensity);
    return below.gain + (above.gain - below.gain) * share;
}

export class View {
    #segue;
    #cue;
    #dial;
    #section;
    #intensity = 0;
    #beat = { bar: 1, beat: 0, time: Infinity };
    /** @type {{time: number, show: () => void}[]} */
    #unheard = [];

    /**
     * @param {Segue} segue
     * @param {Cue} cue
     */
    constructor(segue, cue) {
        this.#segue = segue;
        this.#cue = cue;
        this.#dial = new Dial(/** @type {HTMLCanvasElement} */ (element('dial')), segue.node);
        this.#section = cue.sections[0];
        this.#showSection(this.#section.name);
        segue.on('section', ({ time, section }) =>
            this.#unheard.push({ time, show: () => this.#showSection(section) }),
        );
        segue.on('beat', (beat) => this.#unheard.push({ time: beat.time, show: () => this.#showBeat(beat) }));
        segue.on('pickup', ({ time, section }) => this.#say(time, 'count', `pickup to ${section}`));
        segue.on('music_end', ({ time, reason }) => reason === 'finished' && this.#say(time, 'count', 'the end'));
        segue.on('marker', ({ time, sound, name }) => sound && this.#say(time, 'subtitle', name));
        segue.on('voice_end', ({ time, sound }) => sound === 'sound/welcome' && this.#say(time, 'subtitle', ''));
        this.#animate();
    }

    /**
     * @param {number} time
     * @param {string} id
     * @param {string} text
     */
    #say(time, id, text) {
        this.#unheard.push({ time, show: () => (element(id).textContent = text) });
    }

    /** @param {number} intensity */
    showIntensity(intensity) {
        this.#intensity = intensity;
        element('layers')
            .querySelectorAll('i')
            .forEach((bar, i) => bar.style.setProperty('--gain', String(gainAt(this.#section.layers[i], intensity))));
    }

    /** @param {string} name */
    #showSection(name) {
        this.#section = this.#cue.sections.find((section) => section.name === name) ?? this.#section;
        document.body.dataset.section = element('section').textContent = name;
        const state = this.#cue.states.find(({ section }) => section === name);
        buttonsWith('state').forEach(({ button, value }) => button.classList.toggle('heard', value === state?.name));
        const rows = this.#section.layers.map((layer) => {
            const row = document.createElement('label');
            row.append(layer.name, document.createElement('i'));
            return row;
        });
        element('layers').replaceChildren(...rows);
        this.showIntensity(this.#intensity);
    }

    /** @param {{bar: number, beat: number, time: number}} beat */
    #showBeat(beat) {
        this.#beat = beat;
        element('count').textContent = `bar ${beat.bar} of ${this.#section.loop.bars}`;
        [...element('beats').children].forEach((dot, i) => dot.classList.toggle('lit', i + 1 === beat.beat));
    }

    #animate() {
        const now = this.#segue.time;
        while (this.#unheard.length > 0 && this.#unheard[0].time <= now) {
            this.#unheard.shift()?.show();
        }
        const { meter } = this.#cue;
        const { bar, beat, time } = this.#beat;
        const change = this.#section.changes?.findLast((each) => (each.bar - bar || each.beat - beat) <= 0);
        const tempo = change?.tempo ?? this.#section.tempo ?? this.#cue.tempo;
        const fraction = Math.max(0, Math.min(0.999, ((now - time) * tempo.numerator) / tempo.denominator / 60));
        this.#dial.draw(this.#section.loop.bars, meter.numerator, (bar - 1) * meter.numerator + beat - 1 + fraction);
        requestAnimationFrame(() => this.#animate());
    }
}
