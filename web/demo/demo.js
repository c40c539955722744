// Plays the demo's cue, and lets the page's controls do what a game would.

import { Segue } from '../segue/segue.js';
import { View, buttonsWith, element } from './view.js';
import { WORLD_SOUNDS, connectWorld } from './world.js';

const STATUS = {
    waiting: 'Waiting for your click.',
    running: 'Playing. Hide this tab, and the music holds its place until you are back.',
    suspended: 'Suspended.',
    failed: 'The sound has stopped.',
    closed: 'Closed.',
};

/** @param {keyof STATUS} state */
function showState(state) {
    element('status').textContent = STATUS[state];
    element('start').hidden = state !== 'waiting';
    for (const id of ['controls', 'world']) {
        element(id).toggleAttribute('disabled', state !== 'running');
    }
}

/** @param {Error} error */
function showFailure({ message }) {
    element('status').textContent = message;
    element('status').classList.add('failed');
}

/**
 * @param {Segue} segue
 * @param {View} view
 */
function connectControls(segue, view) {
    const slider = /** @type {HTMLInputElement} */ (element('intensity'));
    const states = buttonsWith('state');
    for (const { button, value } of states) {
        button.onclick = () => {
            states.forEach((other) => (other.button.ariaPressed = String(other.button === button)));
            // The cue begins again if it has come to its ending, and otherwise plays on.
            segue.requestMusic('music/lantern');
            segue.setMusicIntensity(slider.valueAsNumber);
            segue.setMusicState(value);
        };
    }
    for (const { button, value } of buttonsWith('stinger')) {
        button.onclick = () => segue.playMusicStinger(value);
    }
    for (const { button, value } of buttonsWith('sound')) {
        button.onclick = () => segue.play(value, { on: 'beat', position: [Math.random() * 6 - 3, 0, -2] });
    }
    const followSlider = () => {
        view.showIntensity(slider.valueAsNumber);
        segue.setMusicIntensity(slider.valueAsNumber);
    };
    slider.oninput = followSlider;
    followSlider();
}

async function start() {
    // The address may ask for a longer buffer, in seconds, as in ?latency=0.2
    const latencyHint = Number(new URLSearchParams(location.search).get('latency')) || 'playback';
    const segue = await Segue.open('content', { latencyHint });
    await segue.load(['music/lantern', 'sound/spark', ...WORLD_SOUNDS]);
    const view = new View(segue, await (await fetch('content/music/lantern.json')).json());

    segue.on('state', showState);
    segue.on('error', showFailure);
    segue.requestMusic('music/lantern', { fade: 0.2 });
    connectControls(segue, view);
    connectWorld(segue);
    showState(segue.state);
    return segue;
}

export const started = start();
started.catch(showFailure);
