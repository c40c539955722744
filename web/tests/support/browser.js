// The system's Chromium, with its sound on and its own traffic off.

import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { PATIENCE_MILLISECONDS } from './project.js';

/** @param {NodeJS.ProcessEnv} env */
export function launchBrowser(env) {
    const findOnPath = () => execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? findOnPath(),
        env,
        timeout: PATIENCE_MILLISECONDS,
        ignoreDefaultArgs: ['--mute-audio'],
        args: [
            '--autoplay-policy=document-user-activation-required',
            '--disable-gpu',
            '--disable-quic',
            '--no-first-run',
            '--disable-background-networking',
            '--disable-component-update',
            '--disable-sync',
        ],
    });
}

/**
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 */
export async function openPage(browser, url) {
    const page = await browser.newPage({ viewport: { width: 480, height: 1000 } });
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    const session = await page.context().newCDPSession(page);
    await page.goto(url);

    /**
     * Runs a function in the page. Playwright's own evaluation would count as the user's click.
     * @template Result
     * @param {(...args: any[]) => Result} script
     * @param {unknown[]} args
     * @returns {Promise<Awaited<Result>>}
     */
    async function run(script, ...args) {
        const expression = `(${script})(...${JSON.stringify(args)})`;
        const answer = await session.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
        if (answer.exceptionDetails) {
            throw new Error(answer.exceptionDetails.exception?.description);
        }
        return answer.result.value;
    }
    return { page, run };
}
