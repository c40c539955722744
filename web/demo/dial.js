// Draws the section's loop as a ring of beats, around the spectrum of what is playing.

const TURN = 2 * Math.PI;
const RAYS = 64;

export class Dial {
    #canvas;
    #pen;
    #analyser;
    #spectrum;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {AudioNode} mix
     */
    constructor(canvas, mix) {
        this.#canvas = canvas;
        this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
        this.#analyser = new AnalyserNode(mix.context, { fftSize: 4096, minDecibels: -95, maxDecibels: -30 });
        this.#spectrum = new Uint8Array(this.#analyser.frequencyBinCount);
        mix.connect(this.#analyser);
    }

    /**
     * @param {number} bars In the loop.
     * @param {number} beatsInBar
     * @param {number} position Beats since the loop began.
     */
    draw(bars, beatsInBar, position) {
        const radius = this.#canvas.width / 2;

        this.#pen.setTransform(0, -radius, radius, 0, radius, radius);
        this.#pen.clearRect(-1, -1, 2, 2);
        this.#pen.strokeStyle = getComputedStyle(this.#canvas).color;
        this.#drawBeats(bars * beatsInBar, beatsInBar, position);
        this.#drawSpectrum();
    }

    /**
     * @param {number} beats
     * @param {number} beatsInBar
     * @param {number} position
     */
    #drawBeats(beats, beatsInBar, position) {
        this.#pen.lineCap = 'butt';
        for (let beat = 0; beat < beats; beat++) {
            const age = position - beat;
            const gap = beat % beatsInBar === 0 ? 0.009 : 0.002;
            this.#pen.globalAlpha = age < 0 ? 0.13 : 0.45 + 0.55 * Math.exp(-age);
            this.#pen.lineWidth = age < 0 ? 0.035 : 0.035 + 0.05 * Math.exp(-2 * age);
            this.#pen.beginPath();
            this.#pen.arc(0, 0, 0.94, (beat / beats + gap) * TURN, ((beat + 1) / beats) * TURN);
            this.#pen.stroke();
        }
    }

    /** From 40 Hz at the bottom to 12 kHz at the top, mirrored. */
    #drawSpectrum() {
        this.#analyser.getByteFrequencyData(this.#spectrum);
        const binHertz = this.#analyser.context.sampleRate / this.#analyser.fftSize;
        this.#pen.lineWidth = 0.012;
        this.#pen.lineCap = 'round';
        for (let ray = 0; ray < RAYS; ray++) {
            const level = this.#spectrum[Math.round((40 * 300 ** (ray / RAYS)) / binHertz)] / 255;
            const angle = (1 - (ray + 0.5) / RAYS) * Math.PI;
            const reach = 0.52 + 0.33 * level ** 2;
            this.#pen.globalAlpha = 0.2 + 0.7 * level;
            this.#pen.beginPath();
            for (const side of [angle, -angle]) {
                this.#pen.moveTo(0.52 * Math.cos(side), 0.52 * Math.sin(side));
                this.#pen.lineTo(reach * Math.cos(side), reach * Math.sin(side));
            }
            this.#pen.stroke();
        }
    }
}
