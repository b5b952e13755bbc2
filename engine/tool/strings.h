// strings.h: `hearsay strings` writes the template that translators start from.
#ifndef TOOL_STRINGS_H
#define TOOL_STRINGS_H

int strings_main(int argc, char **argv);

#endif
