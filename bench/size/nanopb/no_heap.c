// Stands in for the heap when flash is measured, so that nanopb is not charged for it.
#include <stddef.h>

void* realloc(void* memory, size_t size) { return size != 0 ? memory : NULL; }
void free(void* memory) { (void)memory; }
