#include "support/faults.h"

#include "base/error.h"

#include <stdlib.h>

static segue_status strike(faults *plan, segue_status status, segue_error *error) {
    if (plan->calls_left-- != 0) {
        return SEGUE_OK;
    }
    plan->struck = status;
    return sg_fail(error, status, "a planned fault");
}

static void *allocate(void *user, size_t bytes) {
    faults *plan = user;
    if (strike(plan, SEGUE_NO_MEMORY, NULL) != SEGUE_OK) {
        return NULL;
    }
    plan->blocks++;
    plan->bytes += bytes;
    return malloc(bytes);
}

static void release(void *user, void *memory) {
    ((faults *)user)->blocks--;
    free(memory);
}

static segue_status open_file(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    faults *plan = user;
    SG_TRY(strike(plan, SEGUE_FILE_ERROR, error));
    return plan->real->open(plan->real->user, path, file, length, error);
}

static segue_status read_file(void *user, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    faults *plan = user;
    SG_TRY(strike(plan, SEGUE_FILE_ERROR, error));
    return plan->real->read(plan->real->user, file, buffer, bytes, got, error);
}

static segue_status seek_file(void *user, void *file, uint64_t offset, segue_error *error) {
    faults *plan = user;
    SG_TRY(strike(plan, SEGUE_FILE_ERROR, error));
    return plan->real->seek(plan->real->user, file, offset, error);
}

static void close_file(void *user, void *file) {
    const faults *plan = user;
    plan->real->close(plan->real->user, file);
}

static segue_status list_folder(void *user, const char *folder, segue_entry_fn each, void *each_user,
                                segue_error *error) {
    faults *plan = user;
    SG_TRY(strike(plan, SEGUE_FILE_ERROR, error));
    return plan->real->list(plan->real->user, folder, each, each_user, error);
}

void faults_init(faults *plan, const segue_files *real, size_t good_calls) {
    *plan = (faults){.allocator = {sizeof(segue_allocator), plan, allocate, release},
                     .files = {.size = sizeof(segue_files),
                               .user = plan,
                               .open = open_file,
                               .read = read_file,
                               .seek = seek_file,
                               .close = close_file,
                               .list = real->list ? list_folder : NULL},
                     .real = real,
                     .calls_left = good_calls};
}
