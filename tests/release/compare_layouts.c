#include "layout.h"

#include <stdio.h>

int main(void)
{
    int changed = 0;
    for (size_t i = 0; frozen_layout[i].name != NULL; i++) {
        LayoutFact was = frozen_layout[i];
        LayoutFact now = live_layout[i];
        if (was.position != now.position || was.size != now.size) {
            printf("%s: position %zu and size %zu became %zu and %zu\n", was.name, was.position,
                   was.size, now.position, now.size);
            changed++;
        }
    }
    return changed > 0;
}
