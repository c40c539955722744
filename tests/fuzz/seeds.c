/* Runs a fuzzer's seeds through it, whole and cut short. Given a folder, it also writes them there. */
#include "fuzz/fuzz.h"

static const char *folder;
static int count;

static void try_seed(bytes seed) {
    bytes_add(&seed, NULL, 0);
    LLVMFuzzerTestOneInput(seed.data, seed.length);
    LLVMFuzzerTestOneInput(seed.data, seed.length / 2);
    count++;
    if (folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/seed-%d", folder, count);
        FILE *file = fopen(path, "wb");
        fuzz_require(file && fwrite(seed.data, 1, seed.length, file) == seed.length && fclose(file) == 0);
    }
    free(seed.data);
}

int main(int argc, char **argv) {
    folder = argc > 1 ? argv[1] : NULL;
    fuzz_seeds(try_seed);
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
