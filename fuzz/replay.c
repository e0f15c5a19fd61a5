/* Without libFuzzer: runs a target once on each file that is named. */
#include "fuzz.h"

int main(int count, char **paths) {
    static uint8_t bytes[1 << 20];
    insist(count > 1, "name some files");
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        insist(file, paths[i]);
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        fprintf(stderr, "%s\n", paths[i]);
        LLVMFuzzerTestOneInput(bytes, size);
    }
    return EXIT_SUCCESS;
}
