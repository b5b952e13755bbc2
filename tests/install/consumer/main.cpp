// Prints a config's lines from C++, always picking the last option.
#include <hearsay.h>

#include <iostream>
#include <memory>

int main(int argc, char **argv)
{
    std::unique_ptr<HearsayWorld, decltype(&hearsay_destroy)> owner(hearsay_create(nullptr),
                                                                    hearsay_destroy);
    HearsayWorld *world = owner.get();
    const char *name = nullptr;
    if (world == nullptr || argc != 2 || hearsay_load_file(world, argv[1], &name) != HEARSAY_OK ||
        hearsay_attach(world, name, name) != HEARSAY_OK ||
        hearsay_start(world, name, nullptr) != HEARSAY_OK) {
        return 1;
    }
    while (const HearsayBeat *beat = hearsay_next(world)) {
        if (beat->kind == HEARSAY_LINE) {
            std::cout << beat->line.speaker << ": " << beat->line.words << '\n';
        } else if (beat->kind == HEARSAY_MENU) {
            hearsay_choose(world, beat->menu.count - 1);
        }
    }
    return 0;
}
