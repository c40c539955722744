// The packages that bindings/package.sh has made, and what the headers say they must hold.

import { execFile } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BUILD, PATIENCE_MILLISECONDS } from '../../../web/tests/support/project.js';
import { ROOT } from '../../description/clang.js';

/** @import { Description } from '../../description/model.js' */

export const PACKAGES = join(BUILD, 'bindings/host');
export const DEMO = join(BUILD, 'release/demo/content');

/** @type {Description} */
export const DESCRIPTION = JSON.parse(readFileSync(join(ROOT, 'bindings/api.json'), 'utf8'));

/** @param {string} ending */
export function packageFile(ending) {
    return join(PACKAGES, readdirSync(PACKAGES).find((name) => name.endsWith(ending)) ?? `*${ending}`);
}

/**
 * Runs a program, and gives what it printed. A failure has all of that in its message.
 * @param {string[]} command
 * @param {{cwd?: string, env?: NodeJS.ProcessEnv}} options
 */
export async function run([program, ...args], options = {}) {
    try {
        return (await promisify(execFile)(program, args, { timeout: 3 * PATIENCE_MILLISECONDS, ...options })).stdout;
    } catch (cause) {
        const { message, stdout, signal } = /** @type {Error & {stdout: string, signal: string | null}} */ (cause);
        throw new Error(`${message}${stdout}${signal ?? ''}`.slice(0, 4000));
    }
}

/** The headers are searched as text, so that this does not take the generator's word for what they hold. */
export function callsInHeaders() {
    const folder = join(ROOT, 'include/segue');
    const headers = readdirSync(folder).filter((name) => name.endsWith('.h'));
    const text = headers.map((header) => readFileSync(join(folder, header), 'utf8'));
    return [...text.join('').matchAll(/^SEGUE_API [^(]*?(\w+)\(/gm)].map(([, name]) => name);
}

/**
 * All the files of a kind in a folder, as one text.
 * @param {string} folder
 * @param {RegExp} names
 */
export function sourcesIn(folder, names) {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => names.test(path));
    return paths.map((path) => readFileSync(join(folder, path), 'utf8')).join('\n');
}

/** A line for each struct with named fields: its name, its size and their offsets, as the C compiler has them. */
export function layouts() {
    return DESCRIPTION.headers
        .flatMap(({ declarations }) => declarations.filter((each) => each.kind === 'struct'))
        .filter(({ shape }) => shape === 'sized' || shape === 'plain')
        .map(({ name, size, fields }) => [name, size[1], ...fields.map(({ offset }) => offset?.[1])].join(' '))
        .sort();
}
