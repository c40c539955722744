import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    { rules: { curly: 'error', eqeqeq: 'error', 'prefer-const': 'error', 'no-shadow': 'error' } },
    { files: ['segue/**', 'demo/**', 'tests/**'], languageOptions: { globals: globals.browser } },
    { files: ['segue/worklet.js', 'segue/engine.js'], languageOptions: { globals: globals.audioWorklet } },
    { files: ['*.js', 'tests/**'], languageOptions: { globals: globals.node } },
];
