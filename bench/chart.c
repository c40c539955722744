/* Speed, memory and sound side by side: a row for each mixer, and a column of bars for each measure. */
#include "figures.h"

#include <math.h>

enum { COLUMNS = 5, NAMES_WIDTH = 210, COLUMN_WIDTH = 150, BAR_WIDTH = 80, TOP = 84, ROW = 30, BAR = 18 };
enum { WIDTH = NAMES_WIDTH + COLUMNS * COLUMN_WIDTH, HEIGHT = TOP + CONTESTANTS * ROW + 10 };

typedef struct column {
    const char *group; /* that begins here, or null */
    const char *title;
    const char *better;
    const char *unit;
    int decimals;
    double values[CONTESTANTS];
} column;

static const char *colour_of(int who) {
    return who == SEGUE ? "#c2410c" : "#64748b";
}

static void draw_column(GString *svg, const column *bars, int left) {
    double most = 0;
    if (bars->group) {
        g_string_append_printf(svg, "<text x='%d' y='24' font-size='15' font-weight='bold'>%s</text>\n", left,
                               bars->group);
        g_string_append_printf(svg, "<path d='M%d 10V%d' stroke='#ddd'/>\n", left - 10, HEIGHT - 10);
    }
    g_string_append_printf(
        svg, "<text x='%d' y='52'>%s</text><text x='%d' y='69' font-size='11' fill='#666'>%s is better</text>\n", left,
        bars->title, left, bars->better);
    for (int who = 0; who < CONTESTANTS; who++) {
        most = fmax(most, bars->values[who]);
    }
    for (int who = 0; who < CONTESTANTS; who++) {
        const double width = BAR_WIDTH * bars->values[who] / most;
        const int top = TOP + who * ROW;
        g_string_append_printf(
            svg, "<rect x='%d' y='%d' width='%.0f' height='%d' fill='%s'/><text x='%.0f' y='%d'>%.*f%s</text>\n", left,
            top, width, BAR, colour_of(who), left + width + 5, top + 14, bars->decimals, bars->values[who], bars->unit);
    }
}

char *draw_chart(const figures *results) {
    column columns[COLUMNS] = {{"256 pitched, moving voices", "a voice and frame", "less", " ns", 1, {0}},
                               {NULL, "bytes a sample", "less", "", 1, {0}},
                               {NULL, "worst SNR", "more", " dB", 0, {0}},
                               {"A race of 20 karts", "of one core", "less", "%", 1, {0}},
                               {NULL, "memory", "less", " MiB", 0, {0}}};
    GString *svg = g_string_new(NULL);
    g_string_printf(svg,
                    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'"
                    " font-family='sans-serif' font-size='13' fill='#222'>\n"
                    "<rect width='100%%' height='100%%' fill='white'/>\n",
                    WIDTH, HEIGHT, WIDTH, HEIGHT);
    for (int who = 0; who < CONTESTANTS; who++) {
        const double values[COLUMNS] = {results->speed[W4][USUAL][who], results->memory[W4][USUAL][who],
                                        results->quality[who].worst_snr, 100 * results->race[who].share,
                                        results->race[who].bytes / (1 << 20)};
        for (int i = 0; i < COLUMNS; i++) {
            columns[i].values[who] = values[i];
        }
        g_string_append_printf(svg, "<text x='%d' y='%d' text-anchor='end'%s>%s</text>\n", NAMES_WIDTH - 20,
                               TOP + who * ROW + 14, who == SEGUE ? " font-weight='bold'" : "", contestants[who]->name);
    }
    for (int i = 0; i < COLUMNS; i++) {
        draw_column(svg, &columns[i], NAMES_WIDTH + i * COLUMN_WIDTH);
    }
    return g_string_free(g_string_append(svg, "</svg>\n"), FALSE);
}
