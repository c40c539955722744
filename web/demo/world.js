// The controls of the world around the music. Each only says what is happening; the content says how that sounds.

import { buttonsWith, element } from './view.js';

/** @import { Segue } from '../segue/segue.js' */

export const WORLD_SOUNDS = ['sound/wind', 'sound/night', 'sound/step', 'sound/welcome'];

/**
 * @param {string} id
 * @param {(isOn: boolean) => void} follow
 */
function onToggle(id, follow) {
    const button = element(id);
    button.onclick = () => {
        const isOn = button.ariaPressed !== 'true';
        button.ariaPressed = String(isOn);
        follow(isOn);
    };
}

/**
 * Gives a switch for a loop. The loop has an owner, so there is no voice to wait for or to keep.
 * @param {Segue} segue
 * @param {string} id
 * @param {number} owner
 */
function loopSwitch(segue, id, owner) {
    let isPlaying = false;
    return (/** @type {boolean} */ isOn) => {
        if (isOn && !isPlaying) {
            segue.play(id, { owner });
        } else if (!isOn && isPlaying) {
            segue.destroyOwner(owner);
        }
        isPlaying = isOn;
    };
}

/** @param {Segue} segue */
export function connectWorld(segue) {
    const wind = /** @type {HTMLInputElement} */ (element('wind'));
    const setBlowing = loopSwitch(segue, 'sound/wind', 1);
    wind.oninput = () => {
        segue.setParameter('wind', wind.valueAsNumber);
        setBlowing(wind.valueAsNumber > 0);
    };
    onToggle('night', loopSwitch(segue, 'sound/night', 2));
    onToggle('dazed', (isOn) => segue.setParameter('dazed', Number(isOn)));

    const step = () => segue.play('sound/step');
    element('step').onclick = step;
    onToggle('cave', (isOn) => {
        segue.setParameter('cave', Number(isOn));
        segue.setParameterLabel('surface', isOn ? 'stone' : 'grass');
        step();
    });

    for (const { button, value } of buttonsWith('language')) {
        button.onclick = () => {
            segue.setParameterLabel('language', value);
            segue.play('sound/welcome');
        };
    }
}
