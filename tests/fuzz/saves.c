/* Saved games and the player's volumes. */
#include "fuzz/documents.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    require_stable(SG_KIND_SAVE, data, size);
    require_stable(SG_KIND_VOLUMES, data, size);
    return 0;
}

void fuzz_seeds(seed_fn add) {
    add(with_example((bytes){0}, EXAMPLE_SAVE));
    add(with_example((bytes){0}, EXAMPLE_VOLUMES));
}
