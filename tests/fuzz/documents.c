/* The documents of a content folder. The first byte picks an example, and the rest takes its place in a validation. */
#include "fuzz/documents.h"

/* Decoding is slow, so only a high first byte asks for it. */
enum { DECODING_FROM = 32 * EXAMPLE_SAVE };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    example_name name = (example_name)(data[0] % EXAMPLE_SAVE);
    require_stable(example_kind(name), data + 1, size - 1);
    /* Most inputs are no JSON, and would teach a validation nothing new. */
    json_t *tree = json_loadb((const char *)data + 1, size - 1, 0, NULL);
    if (!tree) {
        return 0;
    }
    json_decref(tree);
    static memory_files *folder;
    folder = folder ? folder : example_folder();
    memory_file *file = memory_files_find(folder, example_path(name));
    char *example = file->bytes;
    size_t length = file->length;
    file->bytes = (char *)data + 1;
    file->length = size - 1;
    segue_validation validation = {sizeof validation, &folder->files, .headers_only = data[0] < DECODING_FROM,
                                   .report = require_printable};
    segue_status status = segue_validate(&validation, NULL);
    fuzz_require((status == SEGUE_OK || status == SEGUE_BAD_CONTENT) && folder->open_count == 0);
    file->bytes = example;
    file->length = length;
    return 0;
}

void fuzz_seeds(seed_fn add) {
    for (example_name name = 0; name < EXAMPLE_SAVE; name++) {
        const uint8_t firsts[] = {(uint8_t)name, (uint8_t)(DECODING_FROM + name)};
        for (size_t i = 0; i < sizeof firsts; i++) {
            bytes seed = {0};
            bytes_add(&seed, &firsts[i], 1);
            add(with_example(seed, name));
        }
    }
}
