// script.h: `hearsay script` writes the sheet that actors record from.
#ifndef TOOL_SCRIPT_H
#define TOOL_SCRIPT_H

int script_main(int argc, char **argv);

#endif
