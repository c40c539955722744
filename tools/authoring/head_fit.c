/* Sixteen harmonics can follow a head's phase only up to about 1.5 kHz, which is also as far as ears use it. Above that
 * only the magnitude is fitted, and each frequency takes whatever phase the one below came out with ("magnitude least
 * squares": Schoerkhuber, Zaunschirm and Hoeldrich, 2018).
 *
 * What all directions have in common is the loudspeaker, the microphone and the ear canal, so it is divided out. That
 * leaves the bass and the overall level as they are in stereo. */
#include "authoring/head_fit.h"

#include "authoring/job.h"

#include <mysofa.h> /* first, since it has a member named I */

#include <complex.h>
#include <math.h>

enum {
    HARMONICS = 16,
    RATE = 48000,
    TAPS = 96,
    ONE = 16384,
    DELAY = 40, /* taps to the middle of the head */
    SIZE = 256, /* of the transform */
    BINS = SIZE / 2 + 1,
    DIRECTIONS = 600,    /* in mirrored pairs */
    CENTRE = DIRECTIONS, /* a last point with no direction, which is to sound as it does in stereo */
    POINTS,
    CENTRE_WEIGHT = 100,
    BASS_BINS = 3,   /* up to 560 Hz, where measurements are poor and heads all but transparent */
    PHASE_BINS = 8,  /* up to 1.5 kHz */
    LAST_BIN = 96,   /* 18 kHz */
    LONGEST = 16384, /* of a measurement, in frames */
};

#define FLAT (G_SQRT2 / 2) /* each ear's gain for a point in the middle, in stereo */

/* Of the right ear. The left one is its mirror image. */
typedef struct head {
    double harmonics[POINTS][HARMONICS];
    double projection[HARMONICS][POINTS];
    double magnitudes[POINTS][BINS];
    double complex phases[POINTS][BINS]; /* against the sound from ahead */
    double complex filters[HARMONICS][BINS];
    double complex turns[SIZE];
} head;

typedef struct direction {
    double right, up, ahead;
} direction;

/* A spiral that covers the right half of the sphere evenly. */
static direction direction_of(size_t point) {
    const size_t pair = point / 2;
    const double right = (2 * (double)pair + 1) / DIRECTIONS;
    const double radius = point == CENTRE ? 0 : sqrt(1 - right * right);
    const double angle = (double)pair * G_PI * (3 - sqrt(5));
    return (direction){point == CENTRE ? 0 : right * (point % 2 ? -1 : 1), radius * sin(angle), radius * cos(angle)};
}

static void find_harmonics(direction to, double *harmonics) {
    const double x = to.right;
    const double complex w = to.ahead + I * to.up;
    const double complex even[] = {w, sqrt(3.0 / 8) * (5 * x * x - 1) * w, sqrt(0.75) * w * w,
                                   sqrt(5.0 / 8) * w * w * w};
    const double complex odd[] = {sqrt(3) * x * w, sqrt(3.75) * x * w * w};
    harmonics[0] = 1;
    harmonics[1] = 1.5 * x * x - 0.5;
    memcpy(harmonics + 2, even, sizeof even);
    harmonics[10] = x;
    harmonics[11] = x * (2.5 * x * x - 1.5);
    memcpy(harmonics + 12, odd, sizeof odd);
}

/* Solves the normal equations, whose matrix is positive definite, by elimination. */
static void find_projection(head *fit) {
    double gram[HARMONICS][HARMONICS] = {0};
    for (size_t point = 0; point < POINTS; point++) {
        find_harmonics(direction_of(point), fit->harmonics[point]);
        for (size_t row = 0; row < HARMONICS; row++) {
            fit->projection[row][point] = fit->harmonics[point][row] * (point == CENTRE ? CENTRE_WEIGHT : 1);
            for (size_t column = 0; column < HARMONICS; column++) {
                gram[row][column] += fit->projection[row][point] * fit->harmonics[point][column];
            }
        }
    }
    for (size_t pivot = 0; pivot < HARMONICS; pivot++) {
        for (size_t row = 0; row < HARMONICS; row++) {
            const double share = (gram[row][pivot] - (row == pivot)) / gram[pivot][pivot];
            for (size_t column = 0; column < HARMONICS; column++) {
                gram[row][column] -= share * gram[pivot][column];
            }
            for (size_t point = 0; point < POINTS; point++) {
                fit->projection[row][point] -= share * fit->projection[pivot][point];
            }
        }
    }
}

typedef struct ears {
    double complex sides[2][BINS];
} ears;

/* From the nearest direction that was measured. SOFA's axes point ahead, left and up. */
static ears measure(const head *fit, struct MYSOFA_EASY *sofa, size_t length, direction to) {
    g_autofree float *taps = g_new0(float, 2 * length);
    float delays[2] = {0};
    ears heard = {0};
    mysofa_getfilter_float_nointerp(sofa, (float)to.ahead, (float)-to.right, (float)to.up, taps, taps + length,
                                    &delays[0], &delays[1]);
    for (size_t side = 0; side < 2; side++) {
        for (size_t bin = 0; bin <= LAST_BIN; bin++) {
            for (size_t tap = 0; tap < length; tap++) {
                heard.sides[side][bin] += taps[side * length + tap] * fit->turns[bin * tap % SIZE];
            }
            heard.sides[side][bin] *= cexp(-2 * G_PI * I * (double)bin * delays[side] / SIZE);
        }
    }
    return heard;
}

static double complex phase_of(double complex value) {
    return cabs(value) > 0 ? value / cabs(value) : 1;
}

/* The right ear's response is blended with the left ear's to the mirrored direction. */
static void read_head(head *fit, struct MYSOFA_EASY *sofa, size_t length) {
    const ears front = measure(fit, sofa, length, (direction){.ahead = 1});
    for (size_t pair = 0; pair < DIRECTIONS; pair += 2) {
        const ears heard[] = {measure(fit, sofa, length, direction_of(pair)),
                              measure(fit, sofa, length, direction_of(pair + 1))};
        for (size_t i = 0; i < 2; i++) {
            for (size_t bin = 0; bin < BINS; bin++) {
                const size_t from = CLAMP(bin, 1, LAST_BIN);
                const double complex right = heard[i].sides[1][from];
                const double complex left = heard[1 - i].sides[0][from];
                fit->magnitudes[pair + i][bin] = hypot(cabs(right), cabs(left));
                fit->phases[pair + i][bin] =
                    bin ? phase_of(right * conj(front.sides[1][from]) + left * conj(front.sides[0][from])) : 1;
            }
        }
    }
}

static void equalise(head *fit) {
    for (size_t bin = 0; bin < BINS; bin++) {
        double power = 0;
        for (size_t point = 0; point < DIRECTIONS; point++) {
            power += fit->magnitudes[point][bin] * fit->magnitudes[point][bin] / DIRECTIONS;
        }
        for (size_t point = 0; point < DIRECTIONS; point++) {
            const double departure = power > 0 ? fit->magnitudes[point][bin] / sqrt(power) : 1;
            fit->magnitudes[point][bin] = FLAT * pow(departure, MIN((double)bin / BASS_BINS, 1));
        }
        fit->magnitudes[CENTRE][bin] = FLAT;
        fit->phases[CENTRE][bin] = 1;
    }
}

/* A real head hears some directions 6 dB louder than others, and the mix was not made for that. So broad differences in
 * the two ears' joint level are reduced. Those between the ears, and the narrow peaks and notches, stay whole. */
static void even_out(double *right, double *left) {
    double gains[BINS];
    for (size_t bin = 0; bin < BINS; bin++) {
        double power = 0;
        double weights = 0;
        for (size_t other = 0; other < BINS; other++) {
            const double octaves = log2(((double)other + 0.5) / ((double)bin + 0.5));
            const double weight = exp(-octaves * octaves) / ((double)other + 0.5);
            power += weight * (right[other] * right[other] + left[other] * left[other]);
            weights += weight;
        }
        gains[bin] = pow(MAX(power / weights, 0.01), -0.4);
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        right[bin] *= gains[bin];
        left[bin] *= gains[bin];
    }
}

static double complex fitted(const head *fit, size_t point, size_t bin) {
    double complex sum = 0;
    for (size_t harmonic = 0; harmonic < HARMONICS; harmonic++) {
        sum += fit->harmonics[point][harmonic] * fit->filters[harmonic][bin];
    }
    return sum;
}

/* A fit falls short of its target's power, which is made good. */
static void fit_bin(head *fit, size_t bin) {
    for (size_t point = 0; point < POINTS; point++) {
        const double complex phase = bin > PHASE_BINS ? phase_of(fitted(fit, point, bin - 1)) : fit->phases[point][bin];
        for (size_t harmonic = 0; harmonic < HARMONICS; harmonic++) {
            fit->filters[harmonic][bin] += fit->projection[harmonic][point] * fit->magnitudes[point][bin] * phase;
        }
    }
    double power = 0;
    for (size_t point = 0; point < DIRECTIONS; point++) {
        power += pow(cabs(fitted(fit, point, bin)), 2) / DIRECTIONS;
    }
    for (size_t harmonic = 0; harmonic < HARMONICS; harmonic++) {
        fit->filters[harmonic][bin] *= FLAT / sqrt(power);
    }
}

/* Null if a tap is no number, or too large. The outer sixth at each end is faded. */
static char *spell_filter(const head *fit, size_t harmonic) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t tap = 0; tap < TAPS; tap++) {
        double sum = 0;
        for (size_t bin = 0; bin < BINS; bin++) {
            const double complex turn = conj(fit->turns[bin * (tap + SIZE - DELAY) % SIZE]);
            sum += creal(fit->filters[harmonic][bin] * turn) * (bin % (SIZE / 2) ? 2 : 1) / SIZE;
        }
        const double edge = MIN((double)MIN(tap + 1, TAPS - tap) * 6 / TAPS, 1);
        const double value = round(ONE * sum * (1 - cos(G_PI * edge)) / 2);
        if (!(fabs(value) <= G_MAXINT16)) {
            return NULL;
        }
        g_string_append_printf(text, "%04x", (unsigned)(int)value & G_MAXUINT16);
    }
    return g_strdup(text->str);
}

static GStrv fit_head(struct MYSOFA_EASY *sofa, size_t length) {
    g_autofree head *fit = g_new0(head, 1);
    for (size_t i = 0; i < SIZE; i++) {
        fit->turns[i] = cexp(-2 * G_PI * I * (double)i / SIZE);
    }
    find_projection(fit);
    read_head(fit, sofa, length);
    equalise(fit);
    for (size_t pair = 0; pair < DIRECTIONS; pair += 2) {
        even_out(fit->magnitudes[pair], fit->magnitudes[pair + 1]);
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        fit_bin(fit, bin);
    }
    g_auto(GStrv) filters = g_new0(char *, HARMONICS + 1);
    for (size_t harmonic = 0; harmonic < HARMONICS; harmonic++) {
        filters[harmonic] = spell_filter(fit, harmonic);
        if (!filters[harmonic]) {
            return NULL;
        }
    }
    return g_steal_pointer(&filters);
}

/* Below its own codes, libmysofa passes on the system's. */
static const char *explain(int code) {
    if (code > 0 && code < MYSOFA_INVALID_FORMAT) {
        return g_strerror(code);
    }
    return code <= MYSOFA_READ_ERROR ? "it is not a SOFA file, or is damaged"
                                     : "it is not a head that follows SOFA's convention SimpleFreeFieldHRIR";
}

/* libmysofa opens a file whose arrays are missing or short, and then reads past them. */
static bool is_whole(const struct MYSOFA_HRTF *file) {
    const size_t responses = (size_t)file->M * file->R;
    bool whole = responses > 0 && file->DataIR.values && file->DataIR.elements == responses * file->N &&
                 file->DataDelay.values &&
                 (file->DataDelay.elements == file->R || file->DataDelay.elements == responses) &&
                 file->SourcePosition.values && file->SourcePosition.elements == (size_t)file->M * file->C;
    for (unsigned i = 0; whole && i < file->SourcePosition.elements; i++) {
        whole = isfinite(file->SourcePosition.values[i]);
    }
    return whole;
}

GStrv authoring_fit_head(const char *sofa_path, GError **error) {
    int length = 0;
    int code = 0;
    struct MYSOFA_EASY *sofa = mysofa_open(sofa_path, RATE, &length, &code);
    const char *fault = sofa ? "its measurements are incomplete, too long or not numbers" : explain(code);
    GStrv filters =
        sofa && length > 0 && length <= LONGEST && is_whole(sofa->hrtf) ? fit_head(sofa, (size_t)length) : NULL;
    if (!filters) {
        g_set_error(error, AUTHORING_ERROR, AUTHORING_ERROR_INVALID, "%s: %s", sofa_path, fault);
    }
    mysofa_close(sofa);
    return filters;
}
