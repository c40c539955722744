#include "authoring/markers.h"

#include "authoring/disk.h"
#include "segue/analysis.h"

#include <math.h>

enum { MOST_MARKERS = 1024, NAME_BYTES = 128 };

typedef struct reading {
    const char *path;
    double scale;
    uint64_t frames;
    const authoring_job *job;
    json_t *markers;
} reading;

static json_int_t frame_of(const json_t *marker) {
    return (json_int_t)json_number_value(json_object_get(marker, "frame"));
}

/* After those that are on the same frame. Takes over `marker`. */
static void insert_in_order(json_t *markers, json_t *marker) {
    size_t place = 0;
    for (size_t end = json_array_size(markers); place < end;) {
        size_t middle = place + (end - place) / 2;
        if (frame_of(json_array_get(markers, middle)) > frame_of(marker)) {
            end = middle;
        } else {
            place = middle + 1;
        }
    }
    json_array_insert_new(markers, place, marker);
}

/* A WAV file does not say how its text is encoded. What is not UTF-8 most often comes from Windows in the West. */
static char *decode(const char *label) {
    char *text = g_utf8_validate(label, -1, NULL) ? NULL : g_convert(label, -1, "UTF-8", "CP1252", NULL, NULL, NULL);
    return text ? text : g_utf8_make_valid(label, -1);
}

static char *name_marker(const reading *file, uint32_t id, const char *label) {
    g_autofree char *text = decode(label);
    for (char *each = text; *each; each++) {
        if (g_ascii_iscntrl(*each)) {
            *each = ' ';
        }
    }
    if (strlen(g_strstrip(text)) > NAME_BYTES) {
        *g_utf8_find_prev_char(text, text + NAME_BYTES + 1) = '\0';
        authoring_report(file->job, false, "marker-altered", file->path,
                         "the label of its cue point %u was cut to the %d bytes that a marker's name can have", id,
                         NAME_BYTES);
    }
    return *text ? g_steal_pointer(&text) : g_strdup_printf("cue-%u", id);
}

/* A point at the very end, where a subtitle is taken down, goes on the last frame. */
static void take_point(void *user, uint32_t id, uint64_t frame, const char *label) {
    const reading *file = user;
    g_autofree char *name = name_marker(file, id, label);
    frame = (uint64_t)llround((double)frame * file->scale);
    if (frame > file->frames) {
        authoring_report(file->job, false, "marker-ignored", file->path,
                         "its cue point \"%s\" lies past the end of the audio, and gives no marker", name);
    } else {
        insert_in_order(file->markers,
                        json_pack("{ss sI}", "name", name, "frame", (json_int_t)MIN(frame, file->frames - 1)));
    }
}

json_t *authoring_read_markers(const char *folder, const char *path, double scale, uint64_t frames,
                               const authoring_job *job) {
    g_autoptr(json_t) markers = json_array();
    segue_files files = authoring_files(folder);
    segue_list_cue_points(&files, path, take_point, &(reading){path, scale, frames, job, markers}, NULL);
    if (json_array_size(markers) > MOST_MARKERS) {
        authoring_report(job, false, "marker-ignored", path, "only the first %d of its cue points give markers",
                         MOST_MARKERS);
    }
    while (json_array_size(markers) > MOST_MARKERS) {
        json_array_remove(markers, json_array_size(markers) - 1);
    }
    return json_array_size(markers) > 0 ? g_steal_pointer(&markers) : NULL;
}

json_t *authoring_item_at(json_t *sound, size_t index) {
    json_t *items = json_object_get(sound, "variations");
    if (json_is_string(json_array_get(items, index))) {
        json_array_set_new(items, index, json_pack("{sO}", "source", json_array_get(items, index)));
    }
    return json_array_get(items, index);
}

const char *authoring_item_source(const json_t *item) {
    return json_is_string(item) ? json_string_value(item) : authoring_text_of(item, "source");
}

static bool agree(const json_t *marker, const json_t *other, const char *field) {
    return json_equal(json_object_get(marker, field), json_object_get(other, field));
}

/* The marker of `others` that has the same name, and as many of that name before it. */
static const json_t *counterpart(const json_t *marker, const json_t *markers, const json_t *others) {
    size_t earlier = 0;
    for (size_t i = 0; json_array_get(markers, i) != marker; i++) {
        earlier += agree(marker, json_array_get(markers, i), "name");
    }
    for (size_t i = 0; i < json_array_size(others); i++) {
        if (agree(marker, json_array_get(others, i), "name") && earlier-- == 0) {
            return json_array_get(others, i);
        }
    }
    return NULL;
}

/* The cue point on a marker's frame, and of several the one with its name. */
static const json_t *origin_of(const json_t *marker, const json_t *points) {
    const json_t *origin = NULL;
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        if (frame_of(point) == frame_of(marker) && (!origin || agree(point, marker, "name"))) {
            origin = point;
        }
    }
    return origin;
}

static void scale_frame(json_t *object, const char *field, double scale) {
    const json_t *frame = json_object_get(object, field);
    if (json_is_number(frame)) {
        json_object_set_new(object, field, json_integer(llround(json_number_value(frame) * scale)));
    }
}

static json_t *follow_markers(const json_t *markers, const authoring_new_take *take) {
    json_t *followed = json_array();
    for (size_t i = 0; i < json_array_size(markers); i++) {
        g_autoptr(json_t) marker = json_deep_copy(json_array_get(markers, i));
        const json_t *origin = origin_of(marker, take->old_markers);
        const json_t *moved = origin ? counterpart(origin, take->old_markers, take->new_markers) : NULL;
        scale_frame(marker, "frame", take->scale);
        if (moved) {
            json_object_set_new(marker, "frame", json_integer(frame_of(moved)));
        }
        if (moved || !origin || !agree(marker, origin, "name")) {
            insert_in_order(followed, g_steal_pointer(&marker));
        }
    }
    return followed;
}

static bool is_played(const json_t *item, json_int_t frame) {
    double end = json_number_value(json_object_get(item, "end_frame"));
    return (double)frame >= json_number_value(json_object_get(item, "begin_frame")) &&
           (end == 0 || (double)frame < end);
}

static void follow_item(json_t *item, const authoring_new_take *take) {
    scale_frame(item, "begin_frame", take->scale);
    scale_frame(item, "end_frame", take->scale);
    g_autoptr(json_t) markers = follow_markers(json_object_get(item, "markers"), take);
    for (size_t i = 0; i < json_array_size(take->new_markers); i++) {
        const json_t *point = json_array_get(take->new_markers, i);
        if (!counterpart(point, take->new_markers, take->old_markers) &&
            !agree(point, origin_of(point, markers), "name") && is_played(item, frame_of(point))) {
            insert_in_order(markers, json_deep_copy(point));
        }
    }
    if (json_array_size(markers) > 0) {
        json_object_set(item, "markers", markers);
    } else {
        json_object_del(item, "markers");
    }
}

bool authoring_take_moves_frames(const authoring_new_take *take) {
    return take->old_markers || take->new_markers || take->scale != 1;
}

void authoring_follow_take(json_t *sound, const authoring_new_take *take) {
    json_t *items = json_object_get(sound, "variations");
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (g_strcmp0(authoring_item_source(json_array_get(items, i)), take->id) != 0) {
            continue;
        }
        bool was_short = json_is_string(json_array_get(items, i));
        json_t *item = authoring_item_at(sound, i);
        follow_item(item, take);
        if (was_short && json_object_size(item) == 1) {
            json_array_set(items, i, json_object_get(item, "source"));
        }
    }
}
