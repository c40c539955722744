#include "instruments.h"

/* clang-format off */

/* Each tone is {oscillators, slope, detune, vibrato, breath, attack, release, cutoff, bite, settle}. */
const struct instrument PAD =        {.tone = {4, 1.1, 0.11, 0.04, 0.00, 0.450, 1.20,  900, 1800, 1.50}};
const struct instrument STRINGS =    {.tone = {3, 1.0, 0.09, 0.00, 0.05, 0.008, 0.09, 1500, 5000, 0.06}};
const struct instrument BRASS =      {.tone = {3, 1.0, 0.06, 0.14, 0.03, 0.030, 0.14, 2000, 4200, 0.22}};
const struct instrument FLUTE =      {.tone = {1, 2.4, 0.00, 0.17, 0.22, 0.070, 0.22, 3400, 2500, 0.10}};
const struct instrument SUB_BASS =   {.tone = {1, 1.7, 0.00, 0.00, 0.00, 0.040, 0.20,  320,  250, 0.40}};
const struct instrument SYNTH_BASS = {.tone = {1, 1.0, 0.00, 0.00, 0.00, 0.004, 0.04,  300, 2200, 0.06}};
const struct instrument DRONE =      {.tone = {3, 1.3, 0.22, 0.30, 0.30, 0.500, 0.80,  700, 1600, 0.70}};

/* Each mode is {ratio, level, decay}; each hiss is {level, hertz, resonance, attack, decay}. */
const struct instrument HARP = {.modes = {{1, 1, 0.55}, {2.001, 0.5, 0.34}, {3.003, 0.26, 0.2}, {4.008, 0.12, 0.13},
                                   {5.015, 0.09, 0.09}, {6.03, 0.05, 0.06}, {8.06, 0.04, 0.03}},
                         .hiss = {0.15, 3000, 1, 0.001, 0.004}};
const struct instrument BELL = {.modes = {{1, 1, 0.5}, {1.003, 0.3, 0.6}, {2.76, 0.2, 0.16}, {4, 0.22, 0.2},
                                   {5.4, 0.1, 0.07}, {8.93, 0.05, 0.03}}};
const struct instrument PIANO = {.modes = {{1, 1, 0.9}, {1.002, 0.35, 1.0}, {2, 0.36, 0.55}, {3, 0.12, 0.3},
                                    {4, 0.06, 0.2}, {7, 0.05, 0.06}, {14, 0.02, 0.02}}};
const struct instrument WOODBLOCK = {.modes = {{1, 1, 0.022}, {2.57, 0.4, 0.012}, {4.2, 0.2, 0.006}},
                              .hiss = {0.3, 3500, 1.5, 0.001, 0.003}};

const struct instrument KICK = {.modes = {{1, 1, 0.085}}, .bend = 2.6, .bend_time = 0.02,
                         .hiss = {0.3, 3000, 0.8, 0.001, 0.005}};
const struct instrument SNARE = {.modes = {{1, 0.7, 0.04}, {1.74, 0.4, 0.03}}, .bend = 0.4, .bend_time = 0.012,
                          .hiss = {1.7, 3600, 0.6, 0.001, 0.06}};
const struct instrument TOM = {.modes = {{1, 1, 0.15}, {1.59, 0.4, 0.08}, {2.14, 0.25, 0.05}, {2.65, 0.12, 0.03}},
                        .bend = 0.5, .bend_time = 0.03, .hiss = {0.7, 1100, 0.8, 0.001, 0.014}};
const struct instrument BOOM = {.modes = {{1, 1, 0.33}, {1.5, 0.35, 0.18}}, .bend = 1.6, .bend_time = 0.05,
                         .hiss = {1.6, 300, 0.8, 0.002, 0.14}};
const struct instrument HAT = {.hiss = {1, 9500, 1.4, 0.001, 0.018}};
const struct instrument SHAKER = {.hiss = {1, 7000, 1.8, 0.012, 0.026}};
const struct instrument CYMBAL = {.hiss = {1, 7000, 0.9, 0.002, 0.4}};
const struct instrument WIND = {.hiss = {1, 1500, 2, 0.35, 0.25}};

/* clang-format on */
